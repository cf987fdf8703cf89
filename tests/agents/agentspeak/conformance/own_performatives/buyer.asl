+!shop(Item) : purse(Coins) <-
    .send(seller1, haggle, offer(Item, Coins)); .wait(100);
    .send(seller2, tell, secret(1)); .send(seller2, tell, news(2)); .wait(100);
    .send([seller1, seller2], askOne, price(Item, _), Answers); .sort(Answers, Sorted); .print(Sorted);
    .send(seller2, askOne, secret(_), Secret); .print(Secret);
    .kill_agent(seller1); .wait(100);
    .all_names(Names); .eval(There, .member(seller1, Names)); .print(There);
    .stopMAS.
