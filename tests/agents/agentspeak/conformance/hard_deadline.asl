!main.
+!main <-
    !work(10)[hard_deadline(400)];
    !work(5000)[hard_deadline(100)];
    .print("went on");
    .stopMAS.
+!work(Time) <- .wait(Time); .print("finished ", Time).
-!work(Time)[error(E)] <- .print(E, " for ", Time).
