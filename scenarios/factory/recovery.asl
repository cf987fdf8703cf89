// What every arm does when something has gone wrong. Each role adds a plan for `!unload`.

// Another try may well work after one of these.
mishap(Error) :- miss(Error) | stoppage(Error) | (impossible(Error) & misses(N) & N < 2) |
    .member(Error, [piece_lost, place_full, bad_frame, receiver_not_found]).

// The piece was not where, or not what, it seemed to be.
miss(Error) :- .member(Error, [no_object, no_contact, missed_grasp]).

// The arm was stopped, by its operator or by a fault that `.recover` may clear.
stoppage(Error) :-
    .member(Error, [interrupted, arm_fault, reflex, late_packets, user_stop, hand_guided, arm_moved,
                    brakes_closed, link_lost, arm_refused, tool_fault]).

// There was no way from where the arm stood. There may be one from its parking place.
impossible(Error) :- .member(Error, [out_of_reach, blocked, outside_working_space, hidden]).

misses(0).

+!get_over(Error) <- !learn_from(Error); !withdraw.

+!learn_from(piece_lost) <- +mislaid.
+!learn_from(Error) : (miss(Error) | impossible(Error)) & misses(N) & N < 2 <- -+misses(N + 1).
+!learn_from(Error) : miss(Error) <-  // Three in a row: it may be something that no arm can hold.
    -+misses(0);
    for (place(Place) & not bin(Place, _)) { .clear_place(Place); }.
+!learn_from(_).

+holding(_) <- -+misses(0).

// Gets out of the other arms' way, and out of the cameras'.
+!withdraw <-
    .set_presence(recovering);
    .recover;
    .park;
    .my_name(Me);
    for (presence(Zone, held(Me))) { .release(Zone); }
    .wait(300).  // So that the next try has a new frame.

-!withdraw[error(Error)] : mishap(Error) <- !learn_from(Error); !withdraw.
-!withdraw[error(zone_not_claimed)] <-  // It stopped just outside, and its way home leads back in.
    for (zone(Zone)) { .claim(Zone); }
    !withdraw.

// Fetches, one by one, the pieces that have gone astray within this arm's reach.
+!gather(Tries) : Tries > 0 <-
    .set_presence(searching);
    .look(elsewhere);
    if (object(Shape)[at(elsewhere)]) {
        for (on_the_way(Zone)) { .claim(Zone); }
        .pick_up_object(elsewhere);
        !withdraw;
        !unload;
        if (Shape == unclear) { !gather(Tries - 1); } else { !gather(Tries); }
    }.
+!gather(_).

-!gather(Tries)[error(Error)] <- !get_over(Error); !unload; !gather(Tries - 1).
