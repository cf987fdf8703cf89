// The scenario gives this agent the beliefs feeder(Name) and bin(Name, Shape).
// Its camera adds piece(Place, Shape, Colour), and its tool adds holding(Shape, Colour).

!sort.

+!sort : feeder(Feeder) <-
    .park;
    .wait(piece(Feeder, _, _));
    .pick_up_object(Feeder);
    !put_away;
    !sort.

+!put_away : holding(Shape, Colour) & bin(Bin, Shape) <-
    .drop_object(Bin);
    .print("put a ", Colour, " ", Shape, " in ", Bin).

// A plan that begins with a minus runs when a step has failed.
-!put_away[error(place_full)] : holding(Shape, _) & bin(Bin, Shape) <-
    .empty_bin(Bin);
    !put_away.
