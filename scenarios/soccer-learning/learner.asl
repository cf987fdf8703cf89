// The usual player, which learns which of its plans for the ball to take.

situation(s(Range, Blocked)) :-
    goal(theirs, Distance, _) & Range = math.min(Distance, 30) div 6 &
    ((opponent(_, D, _) & D < 6 & Blocked = yes) | Blocked = no).

{ include("soccer/player.asl") }
