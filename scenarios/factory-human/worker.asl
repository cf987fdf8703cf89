// A scripted person, who loads a piece whenever the last has gone, and is sometimes careless.

{ include("person.asl") }

!supply(1).

+!supply(N) : not none_left & feeder(Feeder) <-
    !load(Feeder);
    if (not none_left) {
        .wait(presence(arm2, picking));
        if (N mod 4 == 2) { !intrude(Feeder); }
        .wait(not presence(arm2, picking));
    }
    !supply(N + 1).
+!supply(_).

+asked(Question) <- .wait(1500); !reply(Question, yes).
