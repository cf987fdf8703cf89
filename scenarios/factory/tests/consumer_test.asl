{ include("../consumer.asl") }
{ include("mock_arm.asl") }

bin(squares, square).
bin(rejects, unknown).

+!ask_for(Shape) <- +object(Shape)[at(exchange)]; !move_object(exchange, _).

@[test] +!starts_parked_and_idle <-
    .wait(showing(idle));
    !assert_did([park]).

@[test] +!holds_the_zone_only_while_it_picks <-
    !ask_for(square);
    !assert_did([claim(exchange), look(exchange), pick_up(square), release(exchange), drop(squares), park]);
    !assert_true(showing(idle)).

@[test] +!rejects_a_shape_that_has_no_bin <-
    !ask_for(star);
    !assert_did([claim(exchange), look(exchange), pick_up(star), release(exchange), drop(rejects), park]).

@[test] +!has_a_full_bin_emptied <-
    +holding(square);
    +will_fail(drop(squares), place_full);
    !put_in(squares);
    !assert_did([drop(squares), empty_bin(squares), drop(squares)]).

@[test] +!frees_the_zone_if_the_piece_has_gone <-
    !move_object(exchange, _);
    !assert_did([claim(exchange), look(exchange), recover, park, release(exchange), park]);
    !assert_true(showing(idle)).

@[test] +!leaves_a_piece_that_it_misses_and_shows_idle_again <-
    +will_fail(pick_up(square), missed_grasp);
    !ask_for(square);
    !assert_did([claim(exchange), look(exchange), pick_up(square), recover, park, release(exchange), park]);
    !assert_true(showing(idle)).

@[test] +!delivers_what_it_holds_after_a_restart <-
    +restarted;
    +holding(square);
    !rest;
    !assert_did([recover, park, drop(squares), park]).

@[test] +!fetches_a_piece_that_it_has_dropped <-
    +will_fail(drop(squares), piece_lost);
    +will_find(square);
    !ask_for(square);
    !assert_did([claim(exchange), look(exchange), pick_up(square), release(exchange), drop(squares), recover, park,
                 look(elsewhere), pick_up(elsewhere), recover, park, drop(squares), look(elsewhere), park]).

@[test] +!shows_stuck_if_it_cannot_reach_its_bin <-
    +will_always_fail(drop(squares), out_of_reach);
    !!ask_for(square);
    .wait(60000);
    !assert_true(showing(stuck));
    !assert_false(presence(exchange, held(_))).
