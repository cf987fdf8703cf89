// The factory's producer, which opens a scheme for each piece and then does as it is obliged.
// These plans come before the included ones, so they are tried first.

// A scheme has the shared place from its offer until its piece has been taken.
occupied :- goalState(Lot, offer, _, _, satisfied) & not goalState(Lot, take, _, _, satisfied).
owes(Lot) :-
    .my_name(Me) & goalState(Lot, _, Committed, _, State) & .member(Me, Committed) &
    State \== satisfied.

lots(0).

+!hand_over(To) <- .set_presence(waiting); !open_lot(To).

// A piece has been left there, by a mishap or by a consumer that was lost.
+!clear(Place) <-
    .wait(not occupied);
    .look(Place);
    if (object(_)[at(Place)]) { !open_lot(Place); }
    elif (cluttered(Place)) { !raise_alarm; }.

+!open_lot(Place) <-
    !name_lot(Lot);
    -+serving(Lot);
    createScheme(Lot, hand_over, Board);
    setArgumentValue(handed_over, "Place", Place)[artifact_id(Board)];
    .wait(formationStatus(ok));
    addSchemeWhenFormationOk(Lot);
    .wait(goalState(Lot, offer, _, _, satisfied) & not owes(Lot) | not scheme(Lot, _, _));
    -serving(Lot);
    if (holding(_)) { !hand_over(Place); }.

// After a restart, the first few names may still be in use.
+!name_lot(Lot) : lots(N) <-
    -+lots(N + 1);
    .concat("lot", N + 1, Text);
    .term2string(Name, Text);
    if (scheme(Name, _, _)) { !name_lot(Lot); } else { Lot = Name; }.

+goalState(Lot, handed_over, _, _, satisfied) <- destroyScheme(Lot).

// The goals that a scheme may give it. One from before a restart has no piece to go with it.
+!offer[scheme(Lot)] : serving(Lot) & holding(_) & goalArgument(Lot, _, "Place", Place) <-
    if (occupied) { .approach(Place); }
    .wait(not occupied);
    .claim(Place);
    .set_presence(dropping);
    .drop_object(Place);
    .release(Place).
+!offer.
-!offer[error(Error)] : mishap(Error) <- !get_over(Error).

+!examine[scheme(Lot)] : serving(Lot) & goalArgument(Lot, _, "Place", Place) <-
    .set_presence(examining);
    .park;
    .look(Place);
    for (object(Shape)[at(Place)]) { .print("passed a ", Shape); }.
+!examine.
-!examine[error(Error)] : mishap(Error) <- !get_over(Error).

{ include("factory/producer.asl") }
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }
