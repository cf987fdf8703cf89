// How a consumer copes. If it leaves a piece on the exchange, the producer sees it and asks again.

{ include("recovery.asl") }

impossible(Error) :- .member(Error, [out_of_reach, blocked, outside_working_space, hidden]).

-!move_object(From, _)[error(test_goal_failed)] : not object(_)[at(From)] <- !withdraw; !rest.
-!move_object(_, _)[error(Error)] : mishap(Error) <- !withdraw; !unload; !rest.
-!put_in(_)[error(Error)] : mishap(Error) <- !withdraw; !unload.

+!unload : holding(Shape) & bin_for(Shape, Bin) <- !put_in(Bin).
+!unload.

-!move_object(_, _)[error(Error), error_msg(Why)] : impossible(Error) <- !give_up(Why).
-!put_in(_)[error(Error), error_msg(Why)] : impossible(Error) <- !give_up(Why).

// It never shows idle again, so the other consumers get its share.
+!give_up(Why) <-
    .print("gave up: ", Why);
    !withdraw;
    .set_presence(stuck);
    .drop_intention(move_object(_, _)).
