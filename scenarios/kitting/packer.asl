// Takes each piece from its feeder to a slot that wants it, or else to the bin of spares.

wants(Slot, Shape, Colour, Angle) :- order(Slot, Shape, Colour, Angle) & not filled(Slot).

!pack.

+!pack : wants(_, _, _, _) <- !fetch; !deliver; !pack.
+!pack <- .park; .set_presence(done).

+!fetch : feeder(Feeder) <-
    .set_presence(picking);
    .pick_up_object(Feeder).

-!fetch[error(Why)] : .member(Why, [no_object, missed_grasp, piece_lost, bad_frame]) <- .wait(200); !fetch.

// The other arm may fill the slot while this one waits, so the choice is made under the claim.
+!deliver : holding(Shape, Colour) & wants(Slot, Shape, Colour, _) & in_zone(Slot, Zone) <-
    .set_presence(waiting);
    .claim(Zone);
    !fill;
    .release(Zone);
    if (holding(_)) { !deliver; }.
+!deliver : bin(Spares, _) <- .drop_object(Spares).

-!deliver[error(place_full)] : bin(Spares, _) <- .empty_bin(Spares); !deliver.
-!deliver[error(piece_lost)].  // The feeder has more.

+!fill : holding(Shape, Colour) & wants(Slot, Shape, Colour, Angle) <-
    .set_presence(filling);
    .drop_object(Slot, Angle);
    +filled(Slot);
    .broadcast(tell, filled(Slot));
    .print("put a ", Colour, " ", Shape, " in ", Slot);
    .park.
+!fill.

-!fill[error(piece_lost)] <- .park.

// Another piece has fallen into the slot. It is taken out, and delivered like any other.
-!fill[error(place_full)] : holding(Shape, Colour) & wants(Slot, Shape, Colour, _) & bin(Spares, _) <-
    .drop_object(Spares);
    !take_out(Slot);
    .park.

+!take_out(Slot) <- .pick_up_object(Slot).
-!take_out(_).  // Whoever comes to fill it tries again.
