// Takes each piece that appears, and puts it in the bin for its shape.

bin_for(Shape, Bin) :- bin(Bin, Shape).
bin_for(_, Bin) :- bin(Bin, unknown).

// Another try may well work after one of these.
mishap(Error) :- .member(Error, [no_object, no_contact, missed_grasp, piece_lost, bad_frame]).

// The arm was stopped, by its operator or by a fault that `.recover` may clear.
stoppage(Error) :-
    .member(Error, [interrupted, arm_fault, reflex, late_packets, user_stop, hand_guided, arm_moved,
                    brakes_closed, link_lost, arm_refused, tool_fault]).

!sort.

+!sort <- !move_piece(1); !sort.

+!move_piece(Try) <-
    if (Try > 1) { .park; }
    !fetch;
    !deliver.

+!fetch : holding(_).
+!fetch : supply(Place) <-
    if (not object(_)[at(Place)]) {
        .park;
        .wait(object(_)[at(Place)]);
    }
    .pick_up_object(Place).

+!deliver : holding(Shape) & bin_for(Shape, Bin) <-
    .drop_object(Bin);
    .print("put a ", Shape, " in ", Bin).

-!move_piece(Try)[error(place_full)] : holding(Shape) & bin_for(Shape, Bin) <-
    .empty_bin(Bin);
    !move_piece(Try).

-!move_piece(Try)[error(Error), error_msg(Why)] : mishap(Error) & Try < 3 <-
    .print("trying again: ", Why);
    !move_piece(Try + 1).

// On a real arm, recovering waits for the operator.
-!move_piece(Try)[error(Error)] : stoppage(Error) <-
    .print("stopped: ", Error);
    .recover;
    !move_piece(Try).

-!move_piece(_)[error_msg(Why)] <-
    .print("gave up: ", Why);
    .set_presence(stuck);
    .drop_intention(sort).
