!sleep. !main.
+!sleep <- .wait(10000).
@top +!main <- .wait(20); !look(1); .stopMAS.
@inner +!look(_) <-
    .intention(_, State, Stack, current); .print(State);
    for (.member(im(Label, { +!Goal }, _, _), Stack)) {
        Label =.. [_, Name | _]; Goal =.. [_, Functor | _]; .print(Name, " ", Functor);
    }
    .print(.count(.intention(_, waiting)));
    .drop_future_intention(later);
    .signal({ +bell(1) }); .wait(20); .print(.count(bell(_))).
+bell(N) <- .print("bell ", N).
