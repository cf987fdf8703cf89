!main.
+!main <-
    .printf("%5.2f|%-6s|%08.3f|%,.0f|%e", 1.005, ab, -2, 1234567, 1234.5);
    Who = "ann"; Count = 3;
    .puts("#{Who} has #{Count}");
    .replace("banana", "a(n|$)", "<$1>", Marked); .print(Marked);
    .lower_case("AbC", Low); .upper_case(abc, Up); .print(Low, Up);
    .log(info, "shown"); .log(fine, "hidden");
    .print(Unbound, " ", math.median([4, 1, 3, 2]), " ", math.std_dev([2, 4, 6]));
    .set_random_seed(7); .random(R); .random([a, b, c, d, e], Item); .print(R, " ", Item);
    .stopMAS.
