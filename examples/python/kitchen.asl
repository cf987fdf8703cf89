!rest.

+!rest <- .set_presence(idle).

+!brew(Tea)[source(Guest)] <-
    .set_presence(brewing);
    .wait(180000);
    .send(Guest, signal, served(Tea));
    !rest.
