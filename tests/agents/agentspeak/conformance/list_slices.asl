!main.
+!main <-
    .findall(P, .prefix(P, [a, b, c]), Prefixes); .print(Prefixes);
    .findall(S, .suffix(S, [a, b, c]), Suffixes); .print(Suffixes);
    .findall(S, .sublist(S, [a, b, c]), Runs); .print(Runs);
    .findall(I, .nth(I, [x, y, x], x), Places); .print(Places);
    .delete(1, [a, b, c], Fewer); .delete(0, 2, [a, b, c], Last); .delete(f(1), [f(1), g, f(1)], G);
    .print(Fewer, Last, G);
    .findall(X, .range(X, 9, 1, -4), Down); .print(Down);
    .min([f(2), 3, "a", [1]], Least); .max([f(2), 3, "a", [1]], Most); .print(Least, " ", Most);
    .concat([1], [], [2, 3], Joined); .reverse([1, 2 | T], Back); T = []; .print(Joined, Back);
    .eval(None, .empty([])); .eval(Text, .empty("a")); .print(None, " ", Text);
    .stopMAS.
