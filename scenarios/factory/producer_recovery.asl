// How the producer copes with a failed pick, and with a piece that is in the way at the exchange.

{ include("recovery.asl") }

left_on(Place) :- object(_)[at(Place)] & presence(Place, free) & not presence(_, picking).

-!move_object(_, To)[error(Error)] : mishap(Error) <- !start_again(To).
-!hand_over(To)[error(Error)] : mishap(Error) <- !start_again(To).

+!start_again(To) <-
    !withdraw;
    if (holding(_)) {
        !clear(To);
        !hand_over(To);
    }.

// Asks a consumer to fetch a piece that the producer did not just put there.
+!clear(Place) <-
    .wait(not presence(_, picking) & next_consumer(Consumer));
    .look(Place);
    if (object(_)[at(Place)]) { !ask(Consumer, Place); }.
