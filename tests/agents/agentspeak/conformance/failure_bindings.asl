// A failure event keeps what the failed plan's trigger and context bound, but not its body.
free(s1). free(s2).
!main.
+!main <- !park(A); .type(A, TA); .print("after park: ", TA); !fetch(B); .type(B, T); .print("after fetch: ", T); !pair(_, D); .print(D); .stopMAS.
+!park(S) : free(S) <- .fail.
-!park(s2) <- .print("wrong plan").
-!park(S) <- .print("could not park at ", S).
+!fetch(X) <- X = cup; .fail.
-!fetch(X) : .ground(X) <- .print("bound").
-!fetch(X) <- .print("unbound").
+!pair(one, Y) <- Y = two; !deeper.
+!deeper <- .fail.
-!pair(X, Y) <- .print("first is ", X); Y = other.
