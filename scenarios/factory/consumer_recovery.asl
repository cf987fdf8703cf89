// How a consumer copes. If it leaves a piece on the exchange, the producer sees it and asks again.
// These plans come before the main ones, so they are tried first.

{ include("recovery.asl") }

engaged :- .intend(move_object(_, _)) | .intend(rest) | .intend(look_around).

// It was asked on the strength of an `idle` that was out of date.
+!move_object(_, _) : engaged.

+!look_around : engaged <- +mislaid.
+!look_around <- +mislaid; !rest.

+!rest : restarted <- -restarted; !start_over(restarted).
+!rest : mislaid <- -mislaid; !gather(4); !rest.

// A block on its side would pass for another shape.
+!inspect(Place) <-
    .look(Place);
    if (maybe_toppled(Place) | cluttered(Place)) { .clear_place(Place); .look(Place); }.

// One of two that touched: it is set down by itself, where its shape can be seen.
+!put_in(_) : holding(unclear) <- .drop_object(elsewhere); +mislaid.

-!move_object(From, _)[error(test_goal_failed)] : not object(_)[at(From)] <- !start_over(no_object).
-!move_object(_, _)[error(Error)] : mishap(Error) <- !start_over(Error).
-!put_in(_)[error(Error)] : mishap(Error) & Error \== place_full <- !get_over(Error); !unload.
-!rest[error(Error)] : mishap(Error) <- !start_over(Error).

+!start_over(Error) <- !get_over(Error); !unload; !rest.
-!start_over(_)[error(Error)] : mishap(Error) <- !start_over(Error).

+!unload : holding(Shape) & bin_for(Shape, Bin) <- .set_presence(dropping); !put_in(Bin).
+!unload.

-!move_object(_, _)[error(Error), error_msg(Why)] : impossible(Error) <- !give_up(Why).
-!put_in(_)[error(Error), error_msg(Why)] : impossible(Error) <- !give_up(Why).

// It never shows idle again, so the other consumers get its share.
+!give_up(Why) <-
    .print("gave up: ", Why);
    !withdraw;
    .set_presence(stuck);
    .wait(false).
