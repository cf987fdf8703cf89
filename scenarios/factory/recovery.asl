// What every arm does when the cell is not as it looked: a piece has been moved, added or taken.

// Another try may well work after one of these.
mishap(Error) :-
    .member(Error, [no_object, no_contact, missed_grasp, piece_lost, place_full, arm_fault]).

// Gets out of the other arms' way, and out of the cameras'.
+!withdraw <-
    .set_presence(recovering);
    .my_name(Me);
    for (presence(Zone, held(Me))) { .release(Zone); }
    .recover;
    .park;
    .wait(300).  // So that the next try has a new frame.
