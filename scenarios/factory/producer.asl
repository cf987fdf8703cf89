// Carries each piece from the feeder to the exchange, and asks a consumer to fetch it.

{ include("producer_recovery.asl") }

// The newest belief comes first, so the last idle contact has been idle the longest.
next_consumer(Consumer) :-
    .findall(C, contact(C) & presence(C, idle), Idle) & .reverse(Idle, [Consumer | _]).

!produce.

+!produce : route(From, To) <-
    if (not object(_)[at(From)]) {
        .set_presence(idle);
        .park;
        !await_piece(From, To);
    }
    if (object(_)[at(From)]) { !move_object(From, To); }
    !produce.

+!move_object(From, To) <-
    .set_presence(picking);
    .pick_up_object(From);
    !hand_over(To).

+!hand_over(To) <-
    .set_presence(waiting);
    if (presence(_, picking)) { .approach(To); }
    .wait(not presence(_, picking) & next_consumer(Consumer));
    .claim(To);
    .set_presence(dropping);
    .drop_object(To);
    .release(To);  // The zone is free as soon as the arm is out of it.
    !ask(Consumer, To).

+!ask(Consumer, Place) <-
    .send(Consumer, achieve, move_object(Place, _));
    .wait(not presence(Consumer, idle)).
