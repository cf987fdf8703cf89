// Each of these goals is one assertion. One that fails is counted, and its test goes on.

// Two lists are equal if each has the other's items, in any order.
+!assert_equals(Wanted, Got) : .list(Wanted) & .list(Got) <-
    .test.verify(not (.member(X, Wanted) & not .member(X, Got)) &
                 not (.member(Y, Got) & not .member(Y, Wanted)),
                 "expected the items of ", Wanted, " but got ", Got).
+!assert_equals(Wanted, Got) <- .test.verify(Wanted == Got, "expected ", Wanted, " but got ", Got).

+!assert_equals(Wanted, Got, Margin) <-
    .test.verify(.number(Got) & Wanted - Margin <= Got & Got <= Wanted + Margin,
                 "expected ", Wanted, " within ", Margin, " but got ", Got).

+!assert_not_equals(Unwanted, Got) <- .test.verify(Unwanted \== Got, "expected anything but ", Got).

+!assert_true(Formula) <- .test.verify(Formula, "expected ", Formula, " to hold").
+!assert_false(Formula) <- .test.verify(not Formula, "expected ", Formula, " not to hold").

+!assert_contains(Items, Item) <-
    .test.verify((.list(Items) | .type(Items, set)) & .member(Item, Items),
                 "expected ", Item, " to be in ", Items).
+!assert_not_contains(Items, Item) <-
    .test.verify((.list(Items) | .type(Items, set)) & not .member(Item, Items),
                 "expected ", Item, " not to be in ", Items).

+!assert_greater_than(X, Y) <-
    .test.verify(.number(X) & .number(Y) & X > Y, "expected ", X, " > ", Y).
+!assert_greater_than_equals(X, Y) <-
    .test.verify(.number(X) & .number(Y) & X >= Y, "expected ", X, " >= ", Y).
+!assert_between(X, Low, High) <-
    .test.verify(.number(X) & .number(Low) & .number(High) & Low <= X & X <= High,
                 "expected ", X, " to be from ", Low, " to ", High).

+!force_pass <- .test.verify(true).
+!force_failure(Why) <- .test.verify(false, Why).
+!force_failure <- .test.verify(false, "this step was not to be reached").
