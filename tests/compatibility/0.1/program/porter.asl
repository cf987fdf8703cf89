+door(shut) <- open; ?door(State); my.twice(system.time, X); .print(State, " ", X).
