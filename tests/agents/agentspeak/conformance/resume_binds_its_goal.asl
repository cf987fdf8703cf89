!job(1). !job(2). !main.
+!job(N) <- .suspend; +ran(N).
+!main <-
    .wait(50); .resume(job(N)); .wait(50); ?ran(N); .print(.count(ran(_)));
    .resume(job(_)); .wait(50); .print(.count(ran(_)));
    .stopMAS.
