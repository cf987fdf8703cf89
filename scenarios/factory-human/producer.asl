// Carries each piece from the feeder, whose zone it shares with a person, to the exchange.

next_consumer(Consumer) :-
    .findall(C, contact(C) & presence(C, idle), Idle) & .reverse(Idle, [Consumer | _]).

!produce.

+!produce : route(From, To) & in_zone(From, Loading) <-
    .set_presence(idle);
    .park;
    .wait(object(_)[at(From)]);
    .claim(Loading);
    .set_presence(picking);
    .pick_up_object(From);
    .release(Loading);
    .set_presence(waiting);
    .approach(To);
    !hand_over(To);
    !produce.

-!produce[error(no_object), error_msg(Why)] <- .print("looking again: ", Why); !produce.

+!hand_over(To) <-
    .wait(not presence(_, picking) & next_consumer(Consumer));
    .claim(To);
    .drop_object(To);
    .release(To);
    .send(Consumer, achieve, fetch(To));
    .wait(not presence(Consumer, idle)).
