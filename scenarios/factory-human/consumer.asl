// Puts each piece in the bin for its shape, and asks a person to empty a bin that is full.

!rest.

+!rest <- .park; .set_presence(idle).

+!fetch(From) <-
    .set_presence(picking);
    .claim(From);
    .pick_up_object(From);
    .release(From);
    .set_presence(dropping);
    !put_away;
    .set_presence(idle).

+!put_away : holding(Shape) & bin(Bin, Shape) & in_zone(Bin, Zone) <-
    .park;
    .claim(Zone);
    .drop_object(Bin);
    .print("put a ", Shape, " in ", Bin);
    !leave(Zone).

-!put_away[error(place_full)] : holding(Shape) & bin(Bin, Shape) & in_zone(Bin, Zone) <-
    !leave(Zone);
    !have_emptied(Bin, Zone);
    !put_away.

+!leave(Zone) <- .park; .release(Zone).

+!have_emptied(Bin, Zone) : attendant(Person) <-
    .concat(Bin, " is full. Will you empty it?", Question);
    .send(Person, askOne, answer(Question, [yes, later], _), answer(_, _, Answer));
    if (Answer == yes) {
        .send(Person, achieve, empty(Bin));
        .wait(presence(Zone, held(Person)));
    } else {
        .wait(10000);
    }.
