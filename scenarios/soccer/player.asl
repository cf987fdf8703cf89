// A soccer player. Each action takes one cycle, and when it ends the percepts are that cycle's.

{ include("geometry.asl") }
{ include("formation.asl") }

lining_up :- mode(before_kick_off, _) | mode(goal, _).
at_ball :- ball(Distance, _) & Distance <= 1.
ball_in_sight :- ball(_, _).
goal_in_sight :- goal(theirs, _, _).

// It leaves the ball to a team-mate that it can see is nearer, and to the others' restarts.
my_ball :- not mode(_, theirs) & (squad(1) | called | nearest).
nearest :-
    ball(Distance, Direction) & range(Range) & Distance < Range &
    not (mate(_, D, A) & gap(Distance, Direction, D, A, Gap) & Gap < Distance - 1).

// Well nearer the goal than it is, within a pass, and with no opponent at hand.
better_placed(Mate, D, A) :-
    goal(theirs, ToGoal, GoalAt) & mate(Mate, D, A) & D > 4 & D < 25 &
    gap(ToGoal, GoalAt, D, A, Left) & Left < ToGoal - 5 &
    not (opponent(_, OD, OA) & gap(D, A, OD, OA, Gap) & Gap < 4).

!play.

+!play : not number(_) <- .wait(number(_)); !play.
+!play : lining_up <- !line_up; .wait(not lining_up); !play.
+!play : not ball_in_sight <- !ball_in_sight; !play.
+!play : at_ball <- !goal_in_sight; if (at_ball) { !play_ball; }; !play.
+!play : my_ball <- !chase; !play.
+!play <- !support; !play.
-!play[error(not_run)] <- !play.  // The ball had rolled out of reach, or the referee had whistled.

// Each of these two is retried until the rule of its name holds.
{ begin until(ball_in_sight) }
    +!ball_in_sight : last_seen(Direction) & Direction < 0 <- !face(-55).
    +!ball_in_sight <- !face(55).
{ end }

{ begin until(goal_in_sight) }
    +!goal_in_sight : bearing(52.5, 0, _, Direction) <- !face(Direction).
    +!goal_in_sight <- !face(55).
{ end }

+!chase : ball(Distance, Direction) & math.abs(Direction) > 7 + 20 / math.max(Distance, 1) <-
    -+last_seen(Direction);
    !face(Direction).
+!chase : stamina(Stamina) & Stamina < 3000 <- dash(45).
+!chase <- dash(100).

@shoot[learned]
+!play_ball : goal(theirs, Distance, Direction) & Distance < 25 & aim(Distance, Direction, Aim) <-
    kick(100, Aim).
@pass[learned]
+!play_ball : better_placed(Mate, Distance, Direction) <-
    !!call(Mate);
    kick(25 + 3 * Distance, Direction).
@dribble[learned]
+!play_ball : goal(theirs, _, Direction) <- kick(25, Direction).

// Inside the post that is further from anyone in the way.
aim(Distance, Direction, Direction + Side * math.min(250 / Distance, 25)) :-
    opponent(_, D, A) & D < Distance & ((A > Direction & Side = -1) | Side = 1).
aim(_, Direction, Direction).

+!call(Mate) <- .concat("to ", Mate, Words); say(Words).
-!call(_).
+heard(mate(_), _, Words) : number(Me) & .concat("to ", Me, Words) <- +called; .wait(2000); -called.

// A moving player turns less than it asks to.
+!face(Direction) : speed(Speed, _) <- turn(Direction * (1 + 5 * Speed)).
