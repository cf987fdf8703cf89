#include <gmock/gmock.h>

#include "agents/runtime/basic_behaviours.h"
#include "tests/support/society.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Delivery : public ::testing::Test {
 protected:
  // One whose plans do not run, so that its mail piles up.
  BdiBehaviour& SpawnSleeper(const std::string& program) {
    BdiBehaviour& mind = society_.SpawnMind("sleeper", program);
    mind.Pause();
    return mind;
  }

  Society society_;
};

TEST_F(Delivery, TheSenderIsToldOfMailThatItsReceiverLeftUnread) {
  SpawnSleeper("");
  society_.SpawnMind("ann", R"(
      !go. +!go <- .send(sleeper, tell, news(1)); .wait(10); .kill_agent(sleeper).
      +undelivered(To, Performative, Content, Why) <- .print(To, " ", Performative, " ", Content, " ", Why).)");
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("sleeper tell news(1) gone"));
}

TEST_F(Delivery, WithNoPlanForThatItIsWarnedAndAQuestionFails) {
  SpawnSleeper("");
  society_.SpawnMind("ann", R"(
      !ask. +!ask <- .send(sleeper, achieve, work); .send(sleeper, askOne, age(_), _).
      -!ask[error(E)] <- .print(E).
      !end. +!end <- .wait(10); .kill_agent(sleeper).)");
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("receiver_not_found"));
  EXPECT_THAT(society_.warnings,
              ElementsAre(HasSubstr("sleeper never read its 'achieve' of work")));
}

TEST_F(Delivery, APlanWaitsForACrowdedReceiverAndNothingIsLostOrReordered) {
  BdiBehaviour& sleeper = SpawnSleeper(R"(
      next(1).
      @count[atomic] +!take(N) : next(N) <- -+next(N + 1); if (N == 25000) { .print(done); }.)");
  society_.SpawnMind("ann", R"(
      !go. +!go <- for (.range(I, 1, 25000)) { .send(sleeper, achieve, take(I)); }; .print(sent).)");
  society_.Run(10s);
  EXPECT_THAT(society_.printed, ElementsAre());

  sleeper.Resume();
  society_.Run();
  EXPECT_THAT(society_.printed, ElementsAre("sent", "done"));
  EXPECT_THAT(society_.warnings, ElementsAre());
}

TEST_F(Delivery, WhatASenderThatCannotWaitAddsToAFullMailboxComesBack) {
  SpawnSleeper("");
  std::vector<Term> returned;
  const auto flood = [&](Behaviour& self) -> Task<> {
    for (std::size_t i = 0; i < Agent::kMostUnread + 2; ++i) {
      self.agent().Send(MakeMessage("sleeper", "tell", Literal("n", static_cast<double>(i))));
    }
    while (const std::optional<Message> notice = co_await self.Receive(1s)) {
      returned.push_back(notice->content);
    }
  };
  society_.Spawn("ann").Add<OneShot>("flood", flood)->Accept(Template::Any());
  society_.Run();
  EXPECT_THAT(returned, ElementsAre("undelivered(sleeper, tell, n(100000), mailbox_full)"_t,
                                    "undelivered(sleeper, tell, n(100001), mailbox_full)"_t));
}

}  // namespace
}  // namespace tandem::testing
