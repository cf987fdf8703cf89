// An arm with no physics, for testing plans. It notes each action, and takes a second over it.
// The belief will_fail(Action, Error) makes that action fail once, and will_always_fail every time.
// The belief will_find(Shape) makes the next search find such a piece.

{ include("tester_agent.asl") }

+!mock(.park) <- !do(park).
+!mock(.recover) <- !do(recover).
+!mock(.look(elsewhere)) : will_find(Shape) <-
    !do(look(elsewhere));
    -will_find(Shape);
    +object(Shape)[at(elsewhere)].
+!mock(.look(Place)) <- !do(look(Place)).
+!mock(.approach(Place)) <- !do(approach(Place)).
+!mock(.clear_place(Place)) <- !do(clear_place(Place)); -cluttered(Place).
+!mock(.empty_bin(Bin)) <- !do(empty_bin(Bin)).
+!mock(.claim(Zone)) : .my_name(Me) <- !do(claim(Zone)); +presence(Zone, held(Me)).
+!mock(.release(Zone)) <- !do(release(Zone)); -presence(Zone, held(_)).
+!mock(.drop_object(Place)) <- !do(drop(Place)); -holding(_).
+!mock(.set_presence(Status)) <- -+showing(Status).

+!mock(.pick_up_object(What)) : object(Shape)[at(Place)] & (What = Shape | What = Place) <-
    !do(pick_up(What));
    .abolish(object(Shape));
    +holding(Shape).

+!do(Action) <-
    +>did(Action, .count(did(_, _)));
    .wait(1000);
    if (will_always_fail(Action, Error)) { !fail_with(Error); }
    if (will_fail(Action, Error)) {
        -will_fail(Action, Error);
        if (Error == piece_lost) { -holding(_); }
        !fail_with(Error);
    }.

// What it has done since this was last asked, in order.
+!assert_did(Actions) <-
    .findall(Action, did(Action, _), Done);
    .abolish(did(_, _));
    !assert_equals(did(Actions), did(Done)).
