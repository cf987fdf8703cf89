// Puts every trade out to auction at once, and moves in when the scheme is through.

!let_contracts.

+!let_contracts <-
    addField(spent, "Spent", 0);
    addButton(report, "Who has which trade?");
    for (budget(Trade, Limit)) { !!auction(Trade, Limit); }.

+!auction(Trade, Limit) <-
    makeArtifact(Trade, "tandem.Auction", [], Auction)[wsp(market)];
    Trade::focus(Auction);  // In a namespace of its own, where its properties are not mixed up.
    Trade::start(Trade, Limit);
    .broadcast(achieve, tender(Trade));
    .wait(4000);
    Trade::stop;
    !award(Trade).

@award[atomic]
+!award(Trade)
    : Trade::winner(Builder) & Builder \== no_winner & Trade::best_bid(Price) &
      field(spent, _, Spent) <-
    .print(Trade, " goes to ", Builder, " for ", Price);
    setField(spent, Spent + Price).
+!award(Trade) <- .print("nobody will do the ", Trade, " within the budget"); .stopMAS(0, 1).

+pressed(report) <-
    for (play(Builder, Trade, site) & Trade \== client) { .print(Trade, ": ", Builder); }.

+!move_in : field(spent, _, Spent) <- .print("moved in, having spent ", Spent).

+oblUnfulfilled(obligation(Builder, _, done(_, Goal, _), _)) <-
    .print(Builder, " is late with the ", Goal).

{ include("$jacamo/templates/common-cartago.asl") }
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }
