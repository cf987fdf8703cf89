// A player's end of the protocol, on messages as rcssserver 19 sends them.

#include <deque>

#include <gmock/gmock.h>

#include "scenarios/soccer/body/body.h"
#include "tests/support/society.h"

namespace soccer {
namespace {

using tandem::testing::Lines;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::Not;

class ScriptedServer final : public Link {
 public:
  explicit ScriptedServer(std::deque<std::string>& messages) : messages_(messages) {}

  void Send(const std::string& /*message*/) override {}
  std::optional<std::string> Receive(std::chrono::milliseconds /*patience*/) override {
    if (messages_.empty()) return std::nullopt;
    const std::string message = messages_.front() + '\0';
    messages_.pop_front();
    return message;
  }

 private:
  std::deque<std::string>& messages_;
};

class SoccerBody : public ::testing::Test {
 protected:
  void Send(int cycle, const Lines& messages) {
    messages_.push_back(
        "(sense_body " + std::to_string(cycle) +
        " (view_mode high narrow) (stamina 7945 1 130555) (speed 0.24 -0) (new 1))");
    messages_.insert(messages_.end(), messages.begin(), messages.end());
    messages_.emplace_back("(think)");
  }
  Lines Percepts() {
    body_.Listen(/*expects_them=*/true);
    body_.Answer();
    Lines lines;
    for (const tandem::Term& percept : body_.Percepts()) lines.push_back(ToString(percept));
    return lines;
  }

  std::deque<std::string> messages_ = {"(init r 3 before_kick_off)",
                                       "(server_param (slow_down_factor 1)(synch_mode 1))"};
  Body body_{std::make_unique<ScriptedServer>(messages_), {.team = "red"}};
};

TEST_F(SoccerBody, WhatItSeesHearsAndFeelsBecomesPerceptsFromItsOwnSide) {
  Send(
      7,
      {R"((see 7 ((b) 3.3 -0 0.1 0) ((g l) 20.1 4) ((p "red" 2) 9 12 0 0 0 0) ((p "blue") 30 5) ((P) 1 170)))",
       "(hear 7 referee goal_r_2)", R"x((hear 7 -20 our 2 "to (3)"))x", R"((hear 7 self "hi"))"});
  EXPECT_THAT(Percepts(), IsSupersetOf({"cycle(7)", "number(3)", "mode(goal,ours)", "score(2,0)",
                                        "stamina(7945)", "speed(0.24,0)", "ball(3.3,0)",
                                        "goal(theirs,20.1,4)", "mate(2,9,12)", "opponent(0,30,5)",
                                        "someone(1,170)", R"x(heard(mate(2),-20,"to (3)"))x"}));
}

TEST_F(SoccerBody, ItsPositionIsFittedToTheFlags) {
  const Expression see = Expression::Parse(
      "(see 0 ((f c t) 12.6 -56 0 0) ((f r t) 60.3 -10) ((f r b) 83.1 44) ((f p r t) 43.4 5))");
  const tandem::Term position = PerceptsOf(see, {.team = "red"}).back();
  // A distance is blurred by up to 0.5%, and a bearing by half a degree.
  EXPECT_NEAR(position[0].number(), -7.1, 0.5);
  EXPECT_NEAR(position[1].number(), -23.6, 0.5);
  EXPECT_NEAR(position[2].number(), 0, 1);
}

TEST_F(SoccerBody, OfCyclesThatHaveQueuedOnlyTheLastIsPerceivedAndTheRestCountAsMissed) {
  for (int cycle = 1; cycle <= 3; ++cycle)
    Send(cycle, {"(see 1 ((b) " + std::to_string(cycle) + " 0))"});
  EXPECT_THAT(Percepts(), AllOf(Contains("ball(3,0)"), Not(Contains("ball(2,0)"))));
  EXPECT_EQ(body_.cycles_missed(), 2);
}

TEST_F(SoccerBody, MalformedMessagesComeToNothing) {
  Send(1,
       {"", "see", "(see 1 ((b) nan 0) ((b) 1) (() 1 2) ((p \"", "(hear)", std::string(5000, '(')});
  EXPECT_THAT(Percepts(), ElementsAre("cycle(1)", "number(3)", "mode(before_kick_off,both)",
                                      "score(0,0)", "stamina(7945)", "speed(0.24,0)"));
}

TEST_F(SoccerBody, ARefusalAndSilenceAreErrors) {
  messages_ = {"(error no_more_team)"};
  EXPECT_THAT([&] { Percepts(); },
              ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr("no_more_team")));
  EXPECT_THAT([&] { Percepts(); }, ::testing::ThrowsMessage<std::runtime_error>(
                                       ::testing::HasSubstr("does not answer")));
}

}  // namespace
}  // namespace soccer
