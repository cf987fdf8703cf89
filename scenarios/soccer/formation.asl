// Where a player stands when the ball is not its own. Its goal is at x = -52.5.

// By number: the place at a kick-off, and how far that follows the ball. Any first few make a team.
place(1, -10, 0, 0.8).
place(2, -12, -16, 0.8).
place(3, -12, 16, 0.8).
place(4, -30, 0, 0.5).
place(5, -50, 0, 0.03).
place(6, -32, -14, 0.4).
place(7, -32, 14, 0.4).
place(8, -20, -7, 0.6).
place(9, -20, 7, 0.6).
place(10, -22, -26, 0.6).
place(11, -22, 26, 0.6).

// How far it goes for the ball.
range(12) :- number(5).
range(35) :- not number(5).

post(X, Y) :-
    number(N) & place(N, X0, Y0, Pull) & ball_at(BallX, BallY) &
    X = math.max(X0 + Pull * (BallX + 25), -50) & Y = Y0 + (0.1 + Pull / 4) * BallY.

+!line_up : start(random) <- move(-1 - math.random(51), math.random(66) - 33).
+!line_up : number(N) & place(N, X, Y, _) <- move(X, Y).

// It runs sideways or backward if it must, so as to keep the ball in view.
+!support : ball(_, Direction) & math.abs(Direction) > 20 <- -+last_seen(Direction); !face(Direction).
+!support : post(X, Y) & bearing(X, Y, Distance, Direction) & Distance > 2 & stamina(S) & S > 4000 <-
    dash(80, Direction).
+!support : ball(_, Direction) <- turn(Direction).
