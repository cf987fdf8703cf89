// Directions are in degrees, from where the player faces toward its right.

radians(Degrees, Degrees * math.pi / 180).

// Between two things that it sees.
gap(D1, A1, D2, A2, Gap) :-
    radians(A1 - A2, Angle) & Gap = math.sqrt(math.abs(D1 * D1 + D2 * D2 - 2 * D1 * D2 * math.cos(Angle))).

// How far a point of the pitch is, and in which direction.
bearing(X, Y, Distance, Direction) :-
    position(MyX, MyY, Facing) & DX = X - MyX & DY = Y - MyY &
    Distance = math.sqrt(DX * DX + DY * DY) & Distance + DX > 0 &
    Direction = math.round(2 * math.atan(DY / (Distance + DX)) * 180 / math.pi - Facing + 540) mod 360 - 180.

ball_at(X, Y) :-
    position(MyX, MyY, Facing) & ball(Distance, Direction) & radians(Facing + Direction, Angle) &
    X = MyX + Distance * math.cos(Angle) & Y = MyY + Distance * math.sin(Angle).
