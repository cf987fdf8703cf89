// Takes the place of an agent that has no restarts left. It sets down any piece that the arm holds,
// parks the arm, and gives up its claims, so that the other arms can go on.

// Where a piece may be left, the best first. A consumer is asked for one on a shared place.
refuge(Shape, Bin) :- bin(Bin, Shape).
refuge(_, Place) :- place(Place) & not bin(Place, _).
refuge(_, elsewhere).

!retire(3).

+!retire(Tries) <-
    .set_presence(retiring);
    .recover;
    !park;
    if (holding(Shape)) {
        for (zone(Zone)) { .claim(Zone); }
        for (refuge(Shape, Place)) { !leave_on(Place); }
        !park;
    }
    .set_presence(retired).

+!park <- .park; for (zone(Zone)) { .release(Zone); }.
-!park[error(zone_not_claimed)] <- for (zone(Zone)) { .claim(Zone); }; !park.
-!park <- .fail.

-!retire(Tries) : Tries > 1 <- .wait(500); !retire(Tries - 1).
-!retire(_)[error_msg(Why)] <- .print("could not park: ", Why); .set_presence(stuck).

+!leave_on(Place) : holding(_) <- .drop_object(Place).
+!leave_on(_).
-!leave_on(_) <- .recover; .park.

// It takes no orders.
+!kqml_received(_, _, _, _).
