// The factory's consumer, which bids for each piece: the nearer and emptier its bin, the lower.
// These plans come before the included ones, so they are tried first.

room(9).  // About how many pieces a bin holds.

bid(fetch(Place, Shape), Cost) :-
    trading & not engaged & bin_for(Shape, Bin) &
    distance(Place, Bin, Metres) & free_share(Bin, Free) & Cost = Metres + 1 - Free.

distance(A, B, Metres) :-
    centre(A, X1, Y1) & centre(B, X2, Y2) & Metres = math.sqrt((X1 - X2) ** 2 + (Y1 - Y2) ** 2).
free_share(Bin, Free) :- room(Room) & (filled(Bin, N) | N = 0) & Free = 1 - N / Room.

!open_shop.

+!open_shop <-
    fipa.serve(contract_net, fetch(_, _));
    fipa.serve(subscribe, sorted(_, _, _));
    !join;
    if (away(From, Until)) { .wait(From * 1000); !leave; .wait((Until - From) * 1000); !join; }.

+!join <- +trading; .df_register(sorting); if (not engaged) { !rest; }.
+!leave <- -trading; .df_deregister(sorting); if (not engaged) { !rest; }.

+!rest : not trading & not restarted & not mislaid <-
    .park;
    if (trading) { .set_presence(idle); } else { .set_presence(away); }.

+!fetch(Place, _) <-
    !move_object(Place, Bin);
    if (.ground(Bin)) { !count(Bin); }.  // After a mishap, it does not know where the piece went.

@count[atomic]
+!count(Bin) : bin(Bin, Shape) & (filled(Bin, Now) | Now = 0) & (sorted(Bin, _, Ever) | Ever = 0) <-
    -filled(Bin, _); +filled(Bin, Now + 1);
    -sorted(Bin, _, _); +sorted(Bin, Shape, Ever + 1).

-!put_in(Bin)[error(place_full)] : filled(Bin, _) <- .empty_bin(Bin); -filled(Bin, _); !put_in(Bin).

{ include("factory/consumer.asl") }
