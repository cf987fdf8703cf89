!main.
+!main <-
    for (.member(T, [1, a, "s", [a], f(_), ~g, h[k], _])) {
        .findall(Type, .type(T, Type), Types); .print(Types);
    }
    .add_annot([a, b[c]], note, Noted); .print(Noted);
    .add_nested_source(p[source(ann)], bob, Nested); .print(Nested);
    .remove_source_annot(q[k, source(ann)], Bare); .print(Bare);
    .copy_term(f(X, X), f(1, Y)); .eval(Free, .ground(X)); .print(Y, " ", Free);
    .eval(Yes, .internal_action(.print(1))); .eval(No, .internal_action(print(1))); .print(Yes, No);
    .stopMAS.
