#include "tests/agents/jacamo/jacamo_test.h"

namespace tandem::testing {
namespace {

class Stock : public JacamoTest {
 protected:
  static std::string Shared(const std::string& kind) {
    return "workspace w { artifact it: " + kind + " { focused-by: * } }";
  }
};

TEST_F(Stock, TheBlackboardGivesAtomsBackAsStringsAndTheOldestTupleFirst) {
  EXPECT_THAT(Do("out(k, v, 1); out(k, w, 2); rd(k, V, N); inp(k, _, M); in(k, w, L); "
                 ".print([V, N, M, L]); !try(rdp(k, _, _)); !try(out(k, _))"),
              ElementsAre("[\"v\",1,1,2]", "no_match", HasSubstr("unbound")));
}

TEST_F(Stock, EachTupleGoesToOneWaiterInTheOrderThatTheyAsked) {
  const std::string taker = "in(job, J); .print(J).";
  EXPECT_THAT(Run({{"a", "!go. +!go <- .wait(2); " + taker},
                   {"b", "!go. +!go <- .wait(1); " + taker},
                   {"c", "!go. +!go <- .wait(9); out(job, 1); .wait(9); out(job, 2)."}}),
              ElementsAre("[b] 1", "[a] 2"));
}

TEST_F(Stock, TheClockTicksInTheRunsTimeUntilItIsStopped) {
  EXPECT_THAT(Run({{"a", "!go. +!go <- setFrequency(2); start; .wait(1200); stop. +tick <- !now."}},
                  Shared("cartago.tools.Clock")),
              ElementsAre("[a] at 0", "[a] at 0.5", "[a] at 1"));
}

TEST_F(Stock, TheBarrierHoldsEveryoneUntilTheLastHasComeRoundAfterRound) {
  const auto party = [](const std::string& first, const std::string& second) {
    return "!go. +!go <- .wait(" + first + "); synch; !now; .wait(" + second + "); synch; !now.";
  };
  EXPECT_THAT(
      Run({{"a", party("1000", "5000")}, {"b", party("3000", "0")}}, Shared("tandem.Barrier(2)")),
      UnorderedElementsAre("[a] at 3", "[b] at 3", "[a] at 8", "[b] at 8"));
  EXPECT_THAT(
      Run({{"a", "!go. +!go <- waitForAll; !now."}, {"b", "!go. +!go <- hit; .wait(2000); hit."}},
          Shared("cartago.tools.Barrier(2)")),
      ElementsAre("[a] at 2"));
}

TEST_F(Stock, TheLatchStaysOpen) {
  EXPECT_THAT(Run({{"a", "!go. +!go <- waitForSet; waitForSet; !now."},
                   {"b", "!go. +!go <- .wait(4000); set."}},
                  Shared("tandem.Latch")),
              ElementsAre("[a] at 4"));
}

TEST_F(Stock, TheBufferHoldsTheProducerWhileItIsFull) {
  EXPECT_THAT(
      Run({{"a", "!go. +!go <- put(p(1)); put(p(2)); put(p(3)); !now."},
           {"b", "!go. +!go <- .wait(1000); ?n_items(2); get(X); .wait(1); get(Y); .print(X, Y)."}},
          Shared("tandem.BoundedBuffer(2)")),
      ElementsAre("[a] at 1", "[b] p(1)p(2)"));
}

TEST_F(Stock, TheAuctionGoesToTheLowestBidderWhoIsStillThere) {
  EXPECT_THAT(
      Run({{"a", R"(!go. +!go <- !try(bid(1)); start(roof, 100); .wait(1000); .kill_agent(d);
                                .wait(1000); stop; ?winner(W); ?best_bid(B); .print(W, B).)"},
           {"b", "+running(true) <- bid(70)."},
           {"c", "+running(true) <- bid(170); bid(70)."},
           {"d", "+running(true) <- bid(50)."}},
          Shared("auction_env.AuctionArtifact")),
      ElementsAre("[a] not_running", "[a] b70"));
}

TEST_F(Stock, APanelsFieldKeepsItsKind) {
  EXPECT_THAT(
      Run({{"a", R"(!go. +!go <- addField(n, "N", 1); addField(t, "T", ""); addButton(b, "B");
                            enter(n, "2.5"); enter(t, "2.5"); !try(enter(n, "2,5")); press(b);
                            removeControl(b); !try(press(b)).
                            +entered(Name, Value) <- .print([Name, Value]).
                            +pressed(Name) <- .print(Name).)"}},
          Shared("tandem.Panel")),
      ElementsAre("[a] [n,2.5]", "[a] [t,\"2.5\"]", HasSubstr("N takes a number"), "[a] b",
                  "[a] the panel has no button b"));
}

}  // namespace
}  // namespace tandem::testing
