// Looks for apples, tells the others what it sees, and carries one at a time to the crate.

way(north, 0, -1).  way(south, 0, 1).  way(west, -1, 0).  way(east, 1, 0).

wanted(X, Y) :- fallen(X, Y) & not taken(X, Y).
distance(X, Y, math.abs(X - X0) + math.abs(Y - Y0)) :- at(X0, Y0).
nearest(X, Y) :- .min([D, A, B], wanted(A, B) & distance(A, B, D), [_, X, Y]).
leads_to(Way, X, Y) :- open(Way) & way(Way, DX, DY) & at(X0, Y0) & DX * (X - X0) + DY * (Y - Y0) > 0.

!work.

+apple(X, Y) : not fallen(X, Y) <- +fallen(X, Y); .broadcast(tell, fallen(X, Y)).
+left(0) <- .drop_desire(work).

+!work : nearest(X, Y) <- !fetch(X, Y); !work.
+!work : size(Width, Height) <-
    !explore(math.floor(math.random(Width)), math.floor(math.random(Height)));
    !work.

+!fetch(X, Y) : crate(CrateX, CrateY) <-
    +taken(X, Y);
    .broadcast(tell, taken(X, Y));
    !go_to(X, Y);
    pick;
    !go_to(CrateX, CrateY);
    drop.

// Two pickers can choose one apple in the same step.
-!fetch(X, Y)[error(no_apple)] <- .print("somebody else has the apple at ", X, ", ", Y).

+!explore(X, Y) <-
    while (not wanted(_, _) & distance(X, Y, D) & D > 1) { !step_toward(X, Y); }.

+!go_to(X, Y) : at(X, Y).
+!go_to(X, Y) <- !step_toward(X, Y); !go_to(X, Y).

// With a tree in the way, any step will do.
+!step_toward(X, Y) : .findall(W, leads_to(W, X, Y), Ways) & .random(Ways, Way) <- go(Way).
+!step_toward(_, _) : .findall(W, open(W), Ways) & .random(Ways, Way) <- go(Way).
