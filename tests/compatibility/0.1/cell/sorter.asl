{ include("$jacamo/templates/common-cartago.asl") }
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+!open : shift(Name, Hours) <- .print(Name, " shift, ", Hours, " hours"); .set_presence(working); .wait(100).

+!pack <-
    for (.range(N, 1, 3)) {
        .wait(object(_)[at(supply)]);
        .pick_up_object(supply);
        ?holding(Shape, Colour);
        ?bin(Bin, Shape);
        put(Shape);
        .send(clerk, tell, picked(N, Shape, Colour));
        .drop_object(Bin);
        .park;
    }.

+n_items(3) <- .print("three in the tally").
