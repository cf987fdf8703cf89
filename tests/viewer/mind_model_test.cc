#include <gmock/gmock.h>

#include "agents/observation/wording.h"
#include "sim/viewer/model/belief_list.h"
#include "sim/viewer/model/listing.h"
#include "sim/viewer/model/state_diagram.h"
#include "tests/viewer/stored_run.h"

namespace tandem::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::Pair;
using viewer::Activity;
using viewer::Token;
using Change = viewer::BeliefRow::Change;
using Kind = Token::Kind;

TEST(BeliefList, MarksWhatChangedInTheLastSecondAndFiltersByTextOrSource) {
  viewer::Session session(kStoredRun);
  session.Seek(2700ms);
  EXPECT_THAT(
      ListBeliefs(session, "arm2", "presence(arm"),
      ElementsAre(
          FieldsAre("presence(arm1,idle)", "presence(arm1,idle)", "presence", Change::kNone),
          FieldsAre("presence(arm3,idle)", "presence(arm3,idle)", "presence", Change::kRemoved),
          FieldsAre("presence(arm3,picking)", "presence(arm3,picking)", "presence",
                    Change::kWritten)));
  EXPECT_EQ(ListBeliefs(session, "arm2", "self route").size(), 1);

  session.Seek(0s);
  EXPECT_EQ(ListBeliefs(session, "arm2", "route").at(0).change, Change::kNone);
}

TEST(BeliefList, SaysWhoWroteAndWhoRemovedABelief) {
  viewer::Session session(kStoredRun);
  session.Seek(2700ms);
  const std::vector<viewer::Writing> writings = WritingsOf(session, "arm2", "presence(arm3,idle)");
  ASSERT_EQ(writings.size(), 2);
  EXPECT_EQ(writings[0].text, "removed by the presence of arm3");
  EXPECT_EQ(writings[1].text, "written by the presence of arm3");
  EXPECT_GT(writings[0].time, writings[1].time);
}

TEST(Listing, MarksTheCurrentLineAndThoseThatWaitForIt) {
  viewer::Session session(kStoredRun);
  session.Seek(2s);
  const Board& board = session.board();
  const observed::Site site = viewer::CurrentSiteOf("arm2", 0, board);

  EXPECT_EQ(Describe(site), "producer.asl:31");
  EXPECT_THAT(viewer::ActivityIn(site.file(), "arm2", board),
              ElementsAre(Pair(17, Activity::kAwaitsSubgoal), Pair(23, Activity::kAwaitsSubgoal),
                          Pair(31, Activity::kCurrent)));
  EXPECT_EQ(viewer::DescribeBindings(viewer::IntentionOf("arm2", 0, board)->frames(0)),
            "To = exchange, Consumer = arm3");
  EXPECT_THAT(viewer::CurrentSiteOf("arm1", 0, board).file(),
              ::testing::EndsWith("factory/consumer.asl"));
}

TEST(Listing, ColoursAFileAsPeopleSaveItEvenIfItHasAMistake) {
  EXPECT_THAT(
      viewer::Highlight("\xEF\xBB\xBF+!go(X) <- .print(\"a // b\"). /* one\r\ntwo */\t\"open"),
      ElementsAre(ElementsAre(Token{Kind::kPlain, "+"}, Token{Kind::kGoal, "!go"},
                              Token{Kind::kPlain, "("}, Token{Kind::kVariable, "X"},
                              Token{Kind::kPlain, ") <- "}, Token{Kind::kAction, ".print"},
                              Token{Kind::kPlain, "("}, Token{Kind::kString, "\"a // b\""},
                              Token{Kind::kPlain, "). "}, Token{Kind::kComment, "/* one"}),
                  ElementsAre(Token{Kind::kComment, "two */"}, Token{Kind::kPlain, "    "},
                              Token{Kind::kString, "\"open"})));
  EXPECT_EQ(viewer::Highlight("/*").size(), 1);
  EXPECT_EQ(viewer::Highlight("// one\rtwo.\r").at(1).at(0).kind, Kind::kPlain);
}

TEST(Listing, WrapsAtSpacesAndNeverInsideACharacter) {
  std::vector<std::string> rows;
  for (const viewer::ListingRow& row :
       Wrap(viewer::Highlight("one two three four five\n\nööööööööööööööööööö"), 16)) {
    rows.push_back(std::to_string(row.line) + (row.continues ? "+" : ":"));
    for (const Token& token : row.tokens) rows.back() += token.text;
  }
  EXPECT_THAT(rows, ElementsAre("1:one two three ", "1+      four five", "2:", "3:öööööööööööööööö",
                                "3+      ööö"));
}

TEST(StateDiagram, PutsEachStateInTheColumnOfItsDistanceFromTheFirst) {
  observed::Mind::Behaviour machine;
  machine.set_current_state("right");
  for (const auto& [name, targets] :
       std::vector<std::pair<std::string, std::vector<std::string>>>{{"start", {"left", "right"}},
                                                                     {"join", {"start"}},
                                                                     {"left", {"join"}},
                                                                     {"right", {"join", "right"}},
                                                                     {"orphan", {}}}) {
    observed::Mind::State& state = *machine.add_states();
    state.set_name(name);
    for (const std::string& target : targets) state.add_transitions(target);
  }
  const viewer::StateDiagram diagram = viewer::DiagramOf(machine);

  EXPECT_THAT(diagram.nodes,
              ElementsAre(FieldsAre("start", 0, 0, false), FieldsAre("join", 2, 0, false),
                          FieldsAre("left", 1, 0, false), FieldsAre("right", 1, 1, true),
                          FieldsAre("orphan", 0, 1, false)));
  EXPECT_EQ(diagram.edges.size(), 6);
  EXPECT_EQ(std::pair(diagram.columns, diagram.rows), std::pair(3, 2));
}

}  // namespace
}  // namespace tandem::testing
