!visit.

+!visit <-
    .move_to(0.3, -0.35, 0.25);
    .tool_pose(X, _, _, _);
    .print("the tool is at x = ", math.round(1000 * X), " mm");
    .stopMAS.
