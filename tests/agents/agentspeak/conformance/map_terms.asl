!main.
+!main <-
    .map.create(M); .map.put(M, b, 2); .map.put(M, a, 1); .map.put(M, b, 3);
    .map.get(M, b, B); .map.get(M, z, Z, none); .print(B, " ", Z, " ", .length(M));
    .setof(K, .map.key(M, K), Keys); .setof(V, .map.value(M, V), Values); .print(Keys, Values);
    .map.copy(M, Copy); .map.remove(M, a, A); .print(A, " ", .length(M), " ", .length(Copy));
    .map.clear(Copy); .print(.length(Copy));
    .queue.create(Q, priority); .queue.add_all(Q, [3, 1, 2]);
    .queue.head(Q, First); .queue.remove(Q, _); .queue.remove(Q, Second); .print(First, Second);
    .queue.copy(Q, R); .queue.clear(Q); .queue.to_list(R, Left); .print(Left, .length(Q));
    .set.create(S); .set.add_all(S, [c, a, b, a]); .set.copy(S, Old); .set.remove(S, b);
    .set.union(S, [d]); .set.intersection(S, [a, d, e]); .print(S, Old);
    .set.difference(Old, [a]); .set.to_list(Old, Items); .set.clear(S); .print(Items, S);
    !missing(M);
    .stopMAS.
+!missing(M) <- .map.get(M, nothing, _).
-!missing(_)[error(E)] <- .print(E).
