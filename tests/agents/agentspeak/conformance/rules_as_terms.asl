size(3).
!main.
+!main <-
    +{ big(X) :- size(X) & X > 2 };
    ?big(N); .print(N);
    .relevant_rules(big(_), Rules); .length(Rules, Count); .print(Count);
    .findall(S, .belief(size(S)), Stored); .eval(Derived, .belief(big(_))); .print(Stored, Derived);
    .abolish(big(_)); .print(.count(big(_)));
    Step = { .print("first"); .print("second") }; Step;
    { Head; Rest } = Step; Rest; Head;
    .add_plan({ @twice +!twice(V) : V > 0 <- .print(V * 2) }); !twice(4);
    .plan_label({ @_ +!Goal : _ <- _ }, twice); Goal =.. [_, Name | _]; .print(Name);
    .stopMAS.
