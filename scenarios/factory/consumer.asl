// Fetches a piece from the exchange when it is asked to, and puts it in the bin for its shape.

{ include("consumer_recovery.asl") }

bin_for(Shape, Bin) :- bin(Bin, Shape).
bin_for(_, Bin) :- bin(Bin, unknown).

!rest.

+!rest <- .park; .set_presence(idle).

+!move_object(From, To) <-
    .set_presence(picking);
    .claim(From);
    !inspect(From);
    ?object(Shape)[at(From)];
    ?bin_for(Shape, To);
    .pick_up_object(Shape);
    .release(From);  // The zone is free as soon as the arm is out of it.
    .set_presence(dropping);
    !put_in(To);
    !rest.

+!put_in(Bin) : holding(Shape) <-
    .drop_object(Bin);
    .print("put a ", Shape, " in ", Bin).

-!put_in(Bin)[error(place_full)] <-
    .empty_bin(Bin);
    !put_in(Bin).
