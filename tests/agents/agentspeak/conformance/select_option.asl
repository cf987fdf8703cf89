// A rule for select__option/4 filters the plans that apply.
select__option(Event, Id, Plan, Bindings) :-
  Plan = {@Label +!_ : _ <- _} & Label =.. [_, _, Notes] & not .member(shunned, Notes) &
  .list(Bindings) & .number(Id) & not .atom(Event).
a(10). b(30).
!main.
+!main <- !g; !h; .stopMAS.
@first[shunned] +!g : a(X) <- .print("a ", X).
@second +!g : b(X) <- .print("b ", X).
@third[shunned] +!h <- .print("shunned").
@fourth +!h <- .print("h").
