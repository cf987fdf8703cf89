// Takes orders from outside the cell, and fills each when the consumers have sorted enough.

in_stock(Shape, Count) :-
    .findall(N, sorted(_, Shape, N), Made) & .findall(N, sold(Shape, N, _), Sold) &
    Count = math.sum([0 | Made]) - math.sum([0 | Sold]).

// What is in stock is cheap.
bid(order(Shape, Count), Price) :- in_stock(Shape, Have) & Price = Count + math.max(0, Count - Have).

!open.

+!open <-
    fipa.ontology(cell, [action(order(one_of([square, circle, triangle]), integer))]);
    fipa.serve(request, order(_, _));
    fipa.serve(contract_net, order(_, _));
    .df_register(pieces);
    .df_subscribe(sorting);
    .set_presence(open).

+provider(Consumer, "sorting") <- fipa.subscribe(Consumer, sorted(_, _, _)).

@sell[atomic]
+!order(Shape, Count)[source(Buyer)] : in_stock(Shape, Have) & Have >= Count <-
    .count(sold(_, _, _), Sale);
    +sold(Shape, Count, Sale);
    .print("sold ", Count, " ", Shape, " to ", Buyer).

+!order(Shape, Count)[source(Buyer)] <-
    .wait(in_stock(Shape, Have) & Have >= Count);
    !order(Shape, Count)[source(Buyer)].

// For a spade_bdi agent, which has no protocols, and can be told only numbers and strings.
+!deliver(Shape, Count)[source(Buyer)] <-
    !order(Shape, Count)[source(Buyer)];
    .send(Buyer, tell, delivered(Count)).
