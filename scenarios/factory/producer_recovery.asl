// How the producer copes. These plans come before the main ones, so they are tried first.

{ include("recovery.asl") }

left_on(Place) :- object(_)[at(Place)] & presence(Place, free) & not presence(_, picking).

+!produce : restarted <- -restarted; !start_again(restarted); !produce.
+!produce : mislaid <- -mislaid; !gather(4); !produce.

-!produce[error(Error)] : mishap(Error) <- !start_again(Error); !produce.
-!produce[error(zone_not_claimed)] : not holding(_) <- !start_again(zone_not_claimed); !produce.

// A piece lies so near a zone that the way to it leads through that.
+!start_again(zone_not_claimed) : route(From, _) <-
    !withdraw;
    for (zone(Zone)) { .claim(Zone); }
    .pick_up_object(From);
    !withdraw;
    !unload.
+!start_again(Error) <- !get_over(Error); !unload.
-!start_again(_)[error(Error)] : mishap(Error) <- !start_again(Error).

+!unload : holding(_) & route(_, To) <- !clear(To); !hand_over(To).
+!unload.

// Has a consumer fetch a piece that the producer did not just put there.
+!clear(Place) <-
    .wait(not presence(_, picking) & next_consumer(Consumer));
    .look(Place);
    if (object(_)[at(Place)]) { !ask(Consumer, Place); }
    elif (cluttered(Place)) { !raise_alarm; }.

// If none comes, one may have gone astray, or be jamming the feeder. It stops looking in the end.
searches(0).

+!await_piece(From, To) : searches(N) <-
    if (N < 5) { .wait(object(_)[at(From)] | left_on(To), 9000, _); }
    else { .wait(object(_)[at(From)] | left_on(To)); }
    if (object(_)[at(From)]) { -+searches(0); }
    elif (left_on(To)) { !clear(To); }
    else { -+searches(N + 1); !raise_alarm; }.

+!raise_alarm <-
    for (cluttered(Place)) { .clear_place(Place); }
    for (contact(Consumer) & presence(Consumer, _)) { .send(Consumer, achieve, look_around); }
    +mislaid.
