// The usual player, but number 1 keeps goal.

+!play : number(1) & ball(Distance, _) & Distance > 5 <- !keep_goal; !play.

+!keep_goal : ball(_, Direction) & math.abs(Direction) > 10 <- !face(Direction).
+!keep_goal : ball_at(_, Y) & bearing(-50.5, Y / 4, Distance, Direction) & Distance > 0.5 <-
    dash(100, Direction).
+!keep_goal <- turn(0).

{ include("soccer/player.asl") }
