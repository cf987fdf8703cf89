// What every arm does when the cell is not as it looked: a piece has been moved, added or taken.

// Another try may well work after one of these.
mishap(Error) :- .member(Error, [no_object, no_contact, missed_grasp, piece_lost, place_full]).
mishap(Error) :- stoppage(Error).

// The arm was stopped, by its operator or by a fault that `.recover` may clear.
stoppage(Error) :-
    .member(Error, [interrupted, arm_fault, reflex, late_packets, user_stop, hand_guided, arm_moved,
                    brakes_closed, link_lost, arm_refused, tool_fault, driver_fault]).

// Gets out of the other arms' way, and out of the cameras'.
+!withdraw <-
    .set_presence(recovering);
    .my_name(Me);
    for (presence(Zone, held(Me))) { .release(Zone); }
    .recover;
    .park;
    .wait(300).  // So that the next try has a new frame.
