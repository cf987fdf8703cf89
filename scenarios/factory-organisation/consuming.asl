// The factory's consumer, which takes on a piece when it is free and then does as it is obliged.
// These plans come before the included ones, so they are tried first.

+!rest : not restarted & not mislaid <- .park; .set_presence(idle); ++free.

// Every consumer is obliged to commit. One that is busy leaves it to the others, for now.
+obligation(Me, _, committed(Me, _, _), _) : .my_name(Me) <- !volunteer.
+free <- !volunteer.

@volunteer[atomic]
+!volunteer : free & .my_name(Me) & obligation(Me, _, committed(Me, Mission, Lot), _) <-
    commitMission(Mission)[artifact_name(Lot)];
    -free.
+!volunteer.
-!volunteer[error(action_failed)] <- !volunteer.  // Another was quicker.

@look_around[atomic]
+!look_around : free <- -free; +mislaid; !!rest.
+!look_around <- +mislaid.

// The goals that a scheme may give it. If it leaves the piece, the producer opens another scheme.
+!take[scheme(Lot)] : goalArgument(Lot, _, "Place", Place) <-
    .set_presence(picking);
    .claim(Place);
    !inspect(Place);
    ?object(Shape)[at(Place)];
    .pick_up_object(Shape);
    .release(Place).
-!take[error(test_goal_failed)] <- !get_over(no_object).
-!take[error(Error)] : mishap(Error) <- !get_over(Error).
-!take[error_msg(Why)] <- !give_up(Why).

+!store <- !unload; !!rest.
-!store[error(Error)] : mishap(Error) <- !get_over(Error); !store.

// By quitting, it hands its mission to another consumer.
+!give_up(Why) <- !!resign(Why); .wait(false).
+!resign(Why) <- .print("gave up: ", Why); !withdraw; .set_presence(stuck); quitWorkspace.

{ include("factory/consumer.asl") }
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }
