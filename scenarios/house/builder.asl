// Bids for its trades down to its cost, takes the roles that it wins, and does their work.

+!tender(Trade) : cost(Trade, _) <-
    lookupArtifact(Trade, Auction)[wsp(market)];
    Trade::focus(Auction);
    while (Trade::running(true)) { !undercut(Trade); }
    .my_name(Me);
    if (Trade::winner(Me)) { !jcm::initial_roles([role(works, site, Trade)], 1); }.
+!tender(_).

+!undercut(Trade) <-
    .wait(100 + math.random(100));
    ?Trade::best_bid(Best);
    Offer = math.floor(Best * 0.96);
    if (Trade::running(true) & not offered(Trade, Best) & cost(Trade, Cost) & Offer >= Cost) {
        Trade::bid(Offer);
        +offered(Trade, Offer);
    }.
-!undercut(_)[env_failure_reason(not_running)].

+!foundations <- !work("laid the foundations", 3).
+!walls <- !work("built the walls", 5).
+!roof <- !work("put the roof on", 3).
+!windows <- !work("fitted the windows", 2).
+!pipes <- !work("laid the pipes", 4).
+!cables <- !work("ran the cables", 3).
+!paint <- !work("painted it", 2).

+!work(Done, Seconds) <- .wait(Seconds * 1000); .print(Done).

{ include("$jacamo/templates/common-cartago.asl") }
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }
