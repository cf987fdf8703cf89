// NaN, the events of .abolish, an action's full name, and two kinds of error.
b(1)[k, source(bo)].
!main.
+!main <-
  .abolish(b(_)); .wait(30);
  N = math.sqrt(-1);
  for (.member(F, [(N > 1), (N < 1), (N >= 1), (N <= 1), (N == 1), (N == N), (1 > N), (1 >= N)])) {
    if (F) { .print(F); }
  }
  jason.stdlib.print(hi);
  !try({.at("tomorrow", {+x})}); !try({.sort(3, _)}); !try({jump});
  .stopMAS.
+!try(Body) <- Body.
-!try(_)[noenv] <- .print(noenv).
-!try(_)[error(E)] <- .print(E).
-b(X)[k] <- .print(X, " with its annotations").
-b(X) <- .print(X, " bare").
