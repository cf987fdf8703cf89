#include "agents/project/deployment.h"
#include "tests/agents/jacamo/jacamo_test.h"
#include "tests/agents/jacamo/shop.h"

namespace tandem::testing {
namespace {

class JacamoFiles : public JacamoTest {
 protected:
  JacamoFiles() {
    folder_.Write("src/org/o.xml", Shop());
    folder_.Write("src/agt/p.asl",
                  std::string("+!a. +!b. +!job. +!join <- commitMission(lead).") + kHelpers);
  }

  /// The first line of each error or warning, less the folder.
  Lines Check(const std::string& project = kProject) {
    folder_.Write("m.jcm", project);
    Lines reports;
    try {
      Extensions extensions;
      reports = Deployment(ReadProject(ReadSourceFile(folder_ / "m.jcm")), extensions,
                           {.source_folders = {TANDEM_SOURCE_DIR "/assets/agentspeak"}})
                    .Warnings(/*thorough=*/true);
    } catch (const InputError& error) {
      reports = {error.what()};
    }
    for (std::string& report : reports) {
      report = report.substr(0, report.find('\n')).substr(folder_.path().string().size() + 1);
    }
    return reports;
  }
  Lines CheckEdited(const std::string& from, const std::string& to) {
    folder_.Write("src/org/o.xml", Shop());
    folder_.Edit("src/org/o.xml", from, to);
    return Check();
  }
  Lines CheckWith(const std::string& from, const std::string& to) {
    std::string project = kProject;
    return Check(project.replace(project.find(from), from.size(), to));
  }

  static constexpr const char* kProject = R"(mas m {
    agent p
    agent q: p.asl
    organisation o {
        group g: team { players: p boss, q smith }
    }
})";
};

TEST_F(JacamoFiles, AProjectGivesEachInstanceItsBeliefsGoalsPlacesAndRoles) {
  folder_.Write("plans/w-1.asl", R"(+!say(Word) : rank(R) & far::n_items(N) & .my_name(Me) &
      play(Me, Role, g) <- .print(Word, R, N, Role).)" +
                                     std::string(kHelpers));
  folder_.Write("base.jcm", "mas base { workspace w { artifact b: tandem.BoundedBuffer(2) } }");
  EXPECT_THAT(
      RunProject("\xEF\xBB\xBF/* As Windows saves it. */\r\nmas m uses base {\r\n"
                 "  agent w : w-1.asl {\r\n beliefs: rank(2)\r\n other\r\n"
                 "    goals: say(hi), say(\"é\")\r\n instances: 2\r\n focus: far::w.b\r\n"
                 "    roles: smith in g\r\n debug: mindinspector(gui(cycle,html))\r\n"
                 "    colour: \"red\"\r\n }\r\n"
                 "  organisation o : o.xml { group g : team {\r\n debug\r\n } }\r\n"
                 "  asl-path: plans\r\n java-path: src/env\r\n}\r\n"),
      UnorderedElementsAre("[w1] hi20smith", "[w1] é20smith", "[w2] hi20smith", "[w2] é20smith"));
}

TEST_F(JacamoFiles, ASoundProjectDrawsNoWordInAnyOfMoisesNamespaces) {
  EXPECT_THAT(Check(), IsEmpty());
  for (const char* other : {"http://moise.sourceforge.net/os", "http://moise-lang.github.io/os"}) {
    EXPECT_THAT(CheckEdited("https://moise-lang.github.io/os", other), IsEmpty());
  }
}

TEST_F(JacamoFiles, CheckFindsAMissionThatNoRoleMayTake) {
  EXPECT_THAT(CheckEdited(R"(role="boss" mission="lead")", R"(role="boss" mission="work")"),
              ElementsAre("src/org/o.xml:23:5: warning: no role may take the mission lead"));
}

TEST_F(JacamoFiles, CheckFindsAGroupThatCannotBeFormed) {
  EXPECT_THAT(CheckEdited(R"(min="1" max="2")", R"(min="3" max="2")"),
              Contains(AllOf(HasSubstr("o.xml:9:7: warning"), HasSubstr("needs 3 of smith"))));
  EXPECT_THAT(
      CheckEdited(R"(min="1" max="2")", R"(min="2")"),
      ElementsAre(
          "m.jcm:5:15: warning: the group g cannot be formed: it needs 2 as smith, and has 1"));
  EXPECT_THAT(CheckEdited(R"(id="gang" max)", R"(id="gang" min)"),
              ElementsAre(HasSubstr("subgroup gang")));
  folder_.Write("src/org/o.xml", Shop());
  EXPECT_THAT(CheckWith("q smith", "p smith"),
              ElementsAre(HasSubstr("p cannot be both boss and smith")));
  EXPECT_THAT(CheckWith("q smith", "q boss"), Contains(HasSubstr("at most 1 as boss")));
}

TEST_F(JacamoFiles, CheckFindsAGoalThatNoPlayerHasAPlanFor) {
  folder_.Write("idle.asl", std::string("+!a <- commitMission(work).") + kHelpers);
  EXPECT_THAT(CheckWith("q: p.asl", "q: idle.asl"),
              ElementsAre("src/org/o.xml:22:43: warning: no player has a plan for the goal b"));
}

TEST_F(JacamoFiles, CheckFindsAMissionThatTooFewWillCommitTo) {
  folder_.Write("deaf.asl", std::string("+!a. +!b.") + kHelpers);
  EXPECT_THAT(
      CheckWith("q: p.asl", "q: deaf.asl"),
      ElementsAre("src/org/o.xml:24:5: warning: the mission work needs 1, and 0 can commit to it"));
}

TEST_F(JacamoFiles, WhatIsLeftForLaterIsSaidSoWithItsLine) {
  EXPECT_THAT(CheckEdited("</normative", "<npl-norms>norm n: a -> fail(b).</npl-norms></normative"),
              ElementsAre("src/org/o.xml:30:1: error: Tandem does not run NPL norms yet"));
  EXPECT_THAT(
      CheckEdited("</scheme>", R"(<notification-policy id="p"/></scheme>)"),
      ElementsAre("src/org/o.xml:25:3: error: Tandem does not run notification policies yet"));
  EXPECT_THAT(CheckWith("organisation o", "institution i { }\n organisation o"),
              ElementsAre("m.jcm:4:5: error: Tandem does not run institutions yet"));
}

TEST_F(JacamoFiles, AMistakeInAMoiseFileIsNamedWithItsPlace) {
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"</roles>", "</role>", "11:7: error: this is not XML"},
      {R"(id="boss" min)", R"(id="boss" mni)", "8:7: error: <role> has no attribute 'mni'"},
      {R"(min="1")", R"(min="1.5")", "8:7: error: 'min' must be a whole number"},
      {R"(<role id="hand"/>)", R"(<role id="hand"><extends role="smith"/></role>)",
       "descend from itself"},
      {R"(to="hand" type)", R"(to="hands" type)", "12:12: error: there is no role hands"},
      {"sequence", "serial", "'operator' cannot be serial"},
      {R"(<goal id="a"/>)", R"(<goal id="a" ttf="3 weeks"/>)", "a number and a unit"},
      {R"(<goal id="a"/>)", R"(<goal id="a"><depends-on goal="b"/></goal>)", "waits in a circle"},
      {R"(<goal id="b"/>)", R"(<goal id="a"/>)", "already has a goal a"},
      {R"(mission="work")", R"(mission="wrok")", "29:3: error: there is no mission wrok"}};
  for (const auto& [from, to, report] : mistakes) {
    EXPECT_THAT(CheckEdited(from, to), ElementsAre(HasSubstr(report)));
  }
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "<goal>";
  for (int i = 0; i < 100'000; ++i) deep += "</goal>";
  EXPECT_THAT(CheckEdited("</scheme>", deep + "</scheme>"),
              ElementsAre(HasSubstr("nested 120 deep")));
}

TEST_F(JacamoFiles, AMistakeInAProjectIsNamedWithItsPlace) {
  folder_.Write("bare.asl", "");
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"g: team", "g: tema", "m.jcm:5:18: error: there is no type of group tema"},
      {"q smith", "r smith", "there is no agent r"},
      {"q smith", "q smit", "there is no role in g called smit"},
      {"players", "responsible-for: s\n players", "there is no scheme s"},
      {"organisation o", "organisation o: none.xml", "m.jcm:4:21: error: cannot read"},
      {"q: p.asl", "q: bare.asl", "q has no plans to take this place with"},
      {"agent p", "agent p { belifs: a }", "unknown entry 'belifs'"},
      {"agent p", "agent p { instances: 9999999 }", "at most 1000000 agents"},
      {"agent p", "agent p workspace w { artifact x: my.Gui() }",
       "no C++ artifact under the name my.Gui"},
      {"agent p", "agent p platform: jade()", "there is no platform jade"}};
  for (const auto& [from, to, report] : mistakes) {
    EXPECT_THAT(CheckWith(from, to), ElementsAre(HasSubstr(report)));
  }
}

}  // namespace
}  // namespace tandem::testing
