reading(0, 20).
reading(10, 25).

!report.

+!report <-
    +reading(20, 30);
    py.trend(Slope);
    ?fitted(Count);
    .print(Count, " readings rise by ", Slope, " a second").
