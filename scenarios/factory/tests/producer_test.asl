{ include("../producer.asl") }
{ include("mock_arm.asl") }

route(feeder, exchange).
contact(left).
contact(right).

+!mock(.send(Consumer, achieve, move_object(_, _))) <-
    !do(ask(Consumer));
    -presence(Consumer, idle).

// A minute is long enough for it to do all that it can.
+!feed <- +object(square)[at(feeder)]; .wait(60000).

@[test] +!parks_while_the_feeder_is_empty <-
    .wait(60000);
    !assert_did([park]);
    !assert_true(showing(idle)).

@[test] +!asks_the_consumer_that_has_been_idle_longest <-
    +presence(right, idle);
    +presence(left, idle);
    !feed;
    !assert_did([pick_up(feeder), claim(exchange), drop(exchange), release(exchange), ask(right), park]).

@[test] +!keeps_out_of_the_exchange_while_a_consumer_picks <-
    +presence(right, picking);
    !feed;
    !assert_did([pick_up(feeder)]);
    -presence(right, picking);
    .wait(60000);
    !assert_did([claim(exchange), drop(exchange), release(exchange), ask(left), park]).

@[test] +!tries_again_after_a_missed_grasp <-
    +presence(left, idle);
    +will_fail(pick_up(feeder), missed_grasp);
    !feed;
    !assert_did([pick_up(feeder), recover, park,
                 pick_up(feeder), claim(exchange), drop(exchange), release(exchange), ask(left), park]).

@[test] +!asks_again_for_a_piece_that_was_left_on_the_exchange <-
    +presence(right, idle);
    +presence(exchange, free);
    +object(circle)[at(exchange)];
    .wait(60000);
    !assert_did([look(exchange), ask(right), park]).
