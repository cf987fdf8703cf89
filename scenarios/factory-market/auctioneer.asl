// The factory's producer, which knows no consumer: it finds them in the directory, and asks for bids.
// These plans come before the included ones, so they are tried first.

lot(1).
on_offer(unknown).

!find_consumers.

+!find_consumers <- .df_subscribe(sorting).
+provider(Consumer, "sorting") <- +contact(Consumer); .subscribe(Consumer).

+!hand_over(To) : holding(Shape) & not on_offer(Shape) <- -+on_offer(Shape); !hand_over(To).

// A contract lasts until the piece is in its bin, so the producer does not wait for its end.
+!ask(_, Place) : lot(Lot) & on_offer(Shape) <-
    -+lot(Lot + 1);
    !!sell(Lot, fetch(Place, Shape));
    .wait(presence(_, picking) | closed(Lot)).

+!sell(Lot, Task) <-
    .df_search(sorting, Consumers);
    fipa.contract_net(Consumers, Task, 100);  // The least bid wins.
    -+closed(Lot).

-!sell(Lot, Task)[error(no_winner)] <- .wait(100); .wait(presence(_, idle)); !sell(Lot, Task).
-!sell(Lot, _) <- -+closed(Lot).  // If the piece is still there, it is seen and offered again.

{ include("factory/producer.asl") }
