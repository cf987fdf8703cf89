{ include("../producer.asl") }
{ include("mock_arm.asl") }

route(feeder, exchange).
contact(left).
contact(right).

+!mock(.send(Consumer, achieve, move_object(_, _))) <-
    !do(ask(Consumer));
    -presence(Consumer, idle).

+!mock(.send(Consumer, achieve, look_around)) <- !do(alert(Consumer)).

// Long enough for it to do all that it can, and too short for it to begin a search.
+!settle <- .wait(10500).
+!feed <- +object(square)[at(feeder)]; !settle.

@[test] +!parks_while_the_feeder_is_empty <-
    .wait(5000);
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
    !assert_did([pick_up(feeder), approach(exchange)]);
    -presence(right, picking);
    !settle;
    !assert_did([claim(exchange), drop(exchange), release(exchange), ask(left), park]).

@[test] +!tries_again_after_a_missed_grasp <-
    +presence(left, idle);
    +will_fail(pick_up(feeder), missed_grasp);
    !feed;
    !assert_did([pick_up(feeder), recover, park,
                 pick_up(feeder), claim(exchange), drop(exchange), release(exchange), ask(left), park]).

@[test] +!has_all_arms_search_when_the_feeder_stays_empty <-
    +presence(left, idle);
    +cluttered(feeder);
    .wait(12000);
    -presence(left, idle);
    !assert_did([clear_place(feeder), alert(left), look(elsewhere), park]).

@[test] +!asks_again_for_a_piece_that_was_left_on_the_exchange <-
    +presence(right, idle);
    +presence(exchange, free);
    +object(circle)[at(exchange)];
    !settle;
    !assert_did([look(exchange), ask(right), park]).
