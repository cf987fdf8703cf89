// Mean is how many nanoseconds of simulated time the goal takes, over that many runs.
+!check_performance(Goal, Runs, Mean) <-
    .nano_time(Start);
    for (.range(_, 1, Runs)) { !Goal; }
    .nano_time(End);
    Mean = (End - Start) / Runs.
