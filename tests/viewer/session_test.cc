#include "sim/viewer/model/session.h"

#include <gmock/gmock.h>

#include "agents/observation/wording.h"
#include "sim/viewer/model/excerpt.h"
#include "sim/viewer/model/headline.h"
#include "sim/viewer/model/live_run.h"
#include "sim/viewer/model/sequence_chart.h"
#include "sim/viewer/model/timeline.h"
#include "tests/support/eventually.h"
#include "tests/support/watched_run.h"
#include "tests/viewer/stored_run.h"

namespace tandem::testing {
namespace {

using observed::Stride;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using viewer::Headline;
using viewer::LiveRun;
using viewer::Session;
using viewer::Timeline;

class Replay : public ::testing::Test {
 protected:
  std::string LastEventOf(const std::string& agent) {
    return events_.Read(session_, agent).back()->trigger();
  }

  Session session_{kStoredRun};
  viewer::Excerpt<observed::Event> events_{viewer::ConcernsPlans};
};

TEST_F(Replay, PlaysAtItsSpeedStopsAtTheEndAndThenStartsAgain) {
  EXPECT_FALSE(session_.Update(1s));
  session_.SetSpeed(2);
  session_.SetPlaying(true);
  EXPECT_TRUE(session_.Update(1500ms));
  EXPECT_EQ(session_.now(), 3s);
  EXPECT_EQ(StatusOf(session_.board(), "arm3"), "picking");

  session_.Update(1min);
  EXPECT_EQ(session_.now(), session_.end());
  EXPECT_FALSE(session_.playing());
  EXPECT_THAT(HeadlineOf(session_).text, StartsWith("The run is over. Sorted 1 of 1 pieces"));

  session_.SetPlaying(true);
  EXPECT_EQ(session_.now(), 0s);
}

TEST_F(Replay, StepsByEventInBothDirections) {
  session_.Seek(500ms);
  session_.Step(Stride::EVENT, "arm2");
  EXPECT_EQ(LastEventOf("arm2"), "+holding(triangle)[source(percept)]");
  session_.Step(Stride::EVENT, "arm2");
  EXPECT_EQ(LastEventOf("arm2"), "+!hand_over(exchange)");
  session_.StepBack(Stride::EVENT, "arm2");
  EXPECT_EQ(LastEventOf("arm2"), "+holding(triangle)[source(percept)]");
}

TEST_F(Replay, TheTimelineHasEachPresenceAndEachHolderInOrder) {
  Timeline timeline;
  timeline.Update(session_.playback());
  timeline.Update(session_.playback());
  const auto labels = [](const Timeline::Lane& lane) {
    std::vector<std::string> all;
    for (const Timeline::Span& span : lane.Within(1s, 1min)) all.push_back(span.label);
    return all;
  };

  EXPECT_THAT(labels(timeline.agents().at("arm3")),
              ElementsAre("idle", "picking", "dropping", "idle"));
  EXPECT_THAT(labels(timeline.zones().at("exchange")), ElementsAre("arm2", "arm3"));
  EXPECT_FALSE(timeline.agents().contains("exchange"));
  Duration total{};
  for (const auto& [status, time] : timeline.agents().at("arm3").Totals(4s)) total += time;
  EXPECT_EQ(total, 4s);
}

TEST_F(Replay, ItsFiguresAreThoseOfTheRunsSummary) {
  session_.SeekEnd();
  EXPECT_EQ(viewer::DescribeProgress(session_.board(), session_.now()),
            "1 of 1 sorted, 8.2 pieces a minute");
  EXPECT_NEAR(ToSeconds(viewer::WaitingTimeOf("arm2", session_.board(), session_.now())), 3.7,
              0.05);
  EXPECT_EQ(viewer::TickStep(12s, 8), 2s);
}

TEST_F(Replay, TheChartHasTheMessagesSoFarThatPassTheFilter) {
  viewer::Excerpt<observed::Message> messages;
  viewer::Excerpt<observed::Presence> presence;
  session_.Seek(3s);
  const viewer::SequenceChart chart =
      viewer::Chart(messages.Read(session_, std::nullopt, "ARM3 move"),
                    presence.Read(session_, "arm3", "picking"), session_.board().Agents());

  ASSERT_EQ(chart.rows.size(), 2);
  EXPECT_EQ(chart.lifelines[chart.rows[0].from] + chart.lifelines[chart.rows[0].to.value()],
            "arm2arm3");
  EXPECT_EQ(chart.rows[0].label, "achieve move_object(exchange,_)");
  EXPECT_EQ(chart.rows[1].label, "picking");
  EXPECT_THAT(messages.Read(session_, std::nullopt, "arm1"), IsEmpty());
  session_.Seek(1s);
  EXPECT_THAT(messages.Read(session_, std::nullopt), IsEmpty());
}

TEST(Excerpt, KeepsTheLatestRowsThatPassAFilterHoweverFarBackTheyAre) {
  const ScratchFolder folder;
  folder.Write("count.asl", "!go. +!go <- for (.range(I, 1, 3000)) { .print(n, I, x); }.");
  Tandem({"run", folder / "count.asl", "--speed", "max", "--record", folder / "run.db"});
  Session session(folder / "run.db");
  session.SeekEnd();
  viewer::Excerpt<observed::Line> lines;

  EXPECT_EQ(lines.Read(session, "count").front()->text(), "n2501x");
  EXPECT_EQ(lines.Read(session, "count", "7x").size(), 300);
  EXPECT_EQ(lines.Read(session, "count", "7x").back()->text(), "n2997x");
}

class LiveSession : public ::testing::Test {
 protected:
  LiveSession() {
    AwaitRun(run_);
    session_.emplace(std::make_unique<LiveRun>(ObserverLink(run_.pid()), LiveRun::Manner::kAttach));
  }

  template <class Condition>
  void Await(const Condition& condition) {
    Eventually("the session", [&] {
      session_->Update(0s);
      return condition();
    });
  }

  Command run_{{kTandem, "run", "factory", "--pieces", "2", "--paused", "--break",
                "arm3@belief holding(_)"}};
  std::optional<Session> session_;
};

TEST_F(LiveSession, LooksBackWithoutTouchingTheRunAndReturnsToItsPresent) {
  session_->SetPlaying(true);
  Await([&] { return session_->status().has_halt(); });
  const Time present = session_->now();
  EXPECT_THAT(HeadlineOf(*session_).text, StartsWith("Stopped: arm3 has come to believe holding("));

  session_->Seek(1s);
  session_->SetPlaying(true);
  EXPECT_EQ(StatusOf(session_->board(), "arm3"), "idle");
  EXPECT_FALSE(session_->is_steering());

  session_->Update(1min);
  EXPECT_TRUE(session_->is_steering());
  EXPECT_FALSE(session_->playing());
  EXPECT_EQ(session_->now(), present);
  session_.reset();
  EXPECT_EQ(run_.Finish().status, 0);
}

TEST_F(LiveSession, KeepsWhatItKnowsWhenTheRunIsKilled) {
  kill(run_.pid(), SIGKILL);
  Await([&] { return !session_->is_live(); });
  EXPECT_THAT(HeadlineOf(*session_).text, HasSubstr("cut off"));
  EXPECT_EQ(session_->board().Agents().size(), 3);
}

TEST(LostUpdates, AreMadeGoodFromTheWholeBoard) {
  const auto state = [](int number, const char* key) {
    Observation observation;
    observation.set_number(number);
    observation.set_key(key);
    observation.set_span(Observation::STATE);
    return observation;
  };
  Board board;
  for (const Observation& known : {state(1, "same"), state(2, "changed"), state(3, "gone")})
    board.Apply(known);
  observed::Bulletin whole;
  for (const Observation& now : {state(1, "same"), state(7, "changed"), state(8, "new")})
    *whole.add_observations() = now;

  std::vector<std::string> changes;
  for (const Observation& change : viewer::Difference(board, whole))
    changes.push_back((change.span() == Observation::END ? "-" : "+") + change.key());
  EXPECT_THAT(changes, ElementsAre("+changed", "+new", "-gone"));
}

}  // namespace
}  // namespace tandem::testing
