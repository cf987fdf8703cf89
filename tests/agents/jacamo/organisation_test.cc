#include "tests/agents/jacamo/jacamo_test.h"
#include "tests/agents/jacamo/shop.h"

namespace tandem::testing {
namespace {

const std::string kObedient = R"({ include("$moise/asl/org-obedient.asl") })";
const std::string kWorker = R"(
    +!a <- .wait(1000); .print(a).
    +!b <- .wait(2000); .print(b).)" +
                            kObedient;
const std::string kLeader =
    "+permission(boss, _, committed(_, lead, _), _) <- commitMission(lead). +!job <- !now." +
    kObedient;

class Organisations : public JacamoTest {
 protected:
  Organisations() { folder_.Write("o.xml", Shop()); }

  static std::string Staffed(const std::string& players = "boss boss, x smith") {
    return "organisation o { group g: team { players: " + players +
           "\n responsible-for: s }\n scheme s: order }";
  }
  /// What the boss prints as it does `body`, with a smith who does nothing.
  Lines BossDoes(const std::string& body, const std::string& plans = "") {
    Run({{"boss", "!go. +!go <- .wait(1); " + body + ". " + plans}, {"x", ""}}, Staffed());
    return society_->printed;
  }
  static std::string Refused(const std::string& rule) { return "reason(fail(" + rule + "))"; }
};

TEST_F(Organisations, ASequenceGoesInOrderAndItsParentComesLast) {
  EXPECT_THAT(Run({{"boss", kLeader}, {"x", kWorker}}, Staffed()),
              ElementsAre("[x] a", "[x] b", "[boss] at 3"));
}

TEST_F(Organisations, ParallelGoalsOverlapAndAChoiceNeedsOnlyOne) {
  folder_.Write("o.xml", Shop(R"(<plan operator="parallel"><goal id="a"/><goal id="b"/></plan>)"));
  EXPECT_THAT(Run({{"boss", kLeader}, {"x", kWorker}}, Staffed()), Contains("[boss] at 2"));
  folder_.Write("o.xml", Shop(R"(<plan operator="choice"><goal id="a"/><goal id="b"/></plan>)"));
  EXPECT_THAT(Run({{"boss", kLeader}, {"x", kWorker}}, Staffed()), Contains("[boss] at 1"));
  folder_.Write("o.xml", Shop(R"(<plan operator="parallel">
      <goal id="a"><depends-on goal="b"/></goal><goal id="b"/></plan>)"));
  EXPECT_THAT(Run({{"boss", kLeader}, {"x", kWorker}}, Staffed()),
              ElementsAre("[x] b", "[x] a", "[boss] at 3"));
}

TEST_F(Organisations, AllMustPerformAGoalButOneIsEnoughToAchieveIt) {
  folder_.Write("o.xml", Shop(R"(<plan operator="sequence">
      <goal id="a"/><goal id="b" type="achievement"/></plan>)",
                              R"(min="2")"));
  EXPECT_THAT(
      Run({{"boss", kLeader},
           {"x", kWorker},
           {"y", "+!a <- .wait(5000); .print(a). +!b <- .wait(5000); .print(b)." + kObedient}},
          Staffed("boss boss, x smith, y smith")),
      ElementsAre("[x] a", "[y] a", "[x] b", "[boss] at 7"));
}

TEST_F(Organisations, BoardsHaveJacamosProperties) {
  EXPECT_THAT(
      BossDoes(R"x(?group(g, team, _); ?scheme(s, order, _); ?normative_board(g.s, _);
                  ?formationStatus(ok); ?schemes([s]); ?groups([g]); ?parentGroup(root); ?play(x, smith, g);
                  ?goalState(s, a, [], [], waiting); ?goalArgument(s, job, "Size", 3);
                  setArgumentValue(job, "Size", "big(4)"); ?goalArgument(s, job, "Size", big(4));
                  ?obligation(x, Why, What, When)[norm(n2, Values)]; .member(["M", work], Values);
                  .print([Why, What, When]);
                  ?specification(group_specification(team, [Role | _], _, _)); .print(Role);
                  ?specification(scheme_specification(order, goal(_, _, _, _, _, _, plan(_, [G | _])), _, _));
                  .print(G); ?specification(os(shop, _, _, [Norm | _])); .print(Norm);
                  ?role(smith, Above); ?role_cardinality(smith, Least, Most);
                  ?role_mission(smith, Scheme, Mission); ?mission_goal(lead, Goal);
                  .print([Above, Least, Most, Scheme, Mission, Goal]))x",
               R"({ include("$moise/asl/org-rules.asl") })"),
      ElementsAre(R"([not (well_formed(s)),committed(x,work,s),"1970-01-01 00:01:00"])",
                  "role(boss,[],[soc],1,1,[],[link(authority,hand,intra_group)])",
                  R"(goal(a,performance,"",all,"infinity",[],noplan))",
                  "norm(n1,boss,permission,order.lead)", "[[hand,soc],1,2,order,work,job]"));
}

TEST_F(Organisations, AGroupRefusesWhatBreaksItsRulesAndNothingChanges) {
  EXPECT_THAT(BossDoes(R"x(adoptRole(boss); !try(adoptRole(king)); !try(adoptRole(guest));
                          !try(admCommand("adoptRole(x, boss)")); admCommand("adoptRole(x, guest)");
                          !try(leaveRole(boss)); .count(play(_, _, _), N); .print(N))x"),
              ElementsAre(Refused("role_in_group(boss,king,g)"),
                          Refused("role_compatibility(boss,guest,g)"),
                          Refused("role_cardinality(boss,g,2,1)"),
                          Refused("well_formed_responsible(g)"), "3"));
}

TEST_F(Organisations, ASchemeRefusesWhatBreaksItsRulesAndObserversAreTold) {
  EXPECT_THAT(BossDoes(R"(!try(commitMission(work)); !try(goalAchieved(b)); !try(goalAchieved(a));
                          commitMission(lead); commitMission(lead); !try(leaveMission(lead));
                          .wait(1); .count(commitment(_, _, _), N); .count(told(_), M); .print(N, M))",
                       "+normFailure(fail(Rule)) <- +told(Rule)."),
              ElementsAre(Refused("mission_permission(boss,work,s)"),
                          Refused("ach_not_enabled_goal(s,b,boss)"),
                          Refused("ach_not_committed_goal(s,a,boss)"),
                          Refused("mission_left(boss,lead,s)"), "14"));
}

TEST_F(Organisations, OfTwoWhoAreObligedToCommitTheSlowerIsRefused) {
  const std::string eager =
      "+obligation(Me, _, committed(_, M, _), _) : .my_name(Me) <- !try(commitMission(M)).";
  EXPECT_THAT(
      Run({{"boss", ""}, {"x", eager}, {"y", eager}}, Staffed("boss boss, x smith, y smith")),
      ElementsAre("[y] " + Refused("mission_cardinality(work,s,2,1)")));
}

TEST_F(Organisations, APropertyCanTurnACheckOff) {
  folder_.Edit("o.xml", "<norm ", R"(<properties><property id="mission_permission" value="ignore"/>
      </properties><norm )");
  EXPECT_THAT(BossDoes("commitMission(work); ?commitment(Who, work, s); .print(Who)"),
              ElementsAre("boss"));
}

TEST_F(Organisations, ADeadlinePassesByTheRunsClockAndTheGoalMayStillBeDone) {
  folder_.Write("o.xml", Shop(R"(<plan operator="sequence">
      <goal id="a" ttf="2 days"/><goal id="b" ttf="500 milliseconds"/></plan>)"));
  EXPECT_THAT(
      Run({{"boss",
            R"(+oblUnfulfilled(obligation(Who, _, What, _)) <- .print(Who, " missed ", What); !now.
                       +oblFulfilled(obligation(_, _, What, _)) <- .print(What).)"},
           {"x", R"(+obligation(_, _, committed(_, M, _), _) <- commitMission(M).
                    +oblUnfulfilled(_) : goalState(s, a, _, _, enabled) <- .wait(1000); goalAchieved(a).
                    +obligation(_, _, done(_, b, _), _) <- goalAchieved(b).)"}},
          Staffed()),
      ElementsAre("[boss] committed(x,work,s)", "[boss] x missed done(s,a,x)", "[boss] at 172800",
                  "[boss] done(s,b,x)"));
}

TEST_F(Organisations, AnObligationWithNoDeadlineDoesNotKeepARunWaiting) {
  Run({{"boss", ""}, {"x", "+obligation(_, _, committed(_, M, _), _) <- commitMission(M)."}},
      Staffed());
  EXPECT_EQ(society_->now(), Time::zero());
}

TEST_F(Organisations, ResettingAGoalUndoesWhatFollowedAndDropsTheWorkInHand) {
  EXPECT_THAT(Run({{"boss", "!go. +!go <- .wait(2000); resetGoal(a)." + kLeader}, {"x", kWorker}},
                  Staffed()),
              ElementsAre("[x] a", "[x] a", "[x] b", "[boss] at 5"));
}

TEST_F(Organisations, AFailedGoalHoldsTheSchemeUntilItIsReleased) {
  EXPECT_THAT(
      Run({{"boss", "+goalState(_, a, _, _, failed) <- .wait(9000); goalReleased(a)." + kLeader},
           {"x", "+!fulfill_obligation(_, a, _, _) <- goalFailed(a)." + kWorker}},
          Staffed()),
      ElementsAre("[x] b", "[boss] at 11"));
}

TEST_F(Organisations, WhenAPlayerDiesOrLeavesAnotherIsObligedToTakeOverWhereItStopped) {
  for (const std::string end : {".kill_agent(x)", "quitWorkspace"}) {
    EXPECT_THAT(
        Run({{"boss",
              R"(-play(Who, _, _) : not commitment(Who, _, _) <- .print("lost ", Who).)" + kLeader},
             {"x", "+!b <- .wait(500); " + end + "; .wait(false)." + kWorker},
             {"y", kWorker}},
            Staffed("boss boss, x smith, y smith")),
        ElementsAre("[x] a", "[boss] lost x", "[y] b", "[boss] at 3.5"));
  }
}

TEST_F(Organisations, EvenAMissionThatWasOnlyPermittedIsTakenOver) {
  folder_.Edit("o.xml", R"(role="boss" mission="lead")", R"(role="soc" mission="lead")");
  EXPECT_THAT(Run({{"boss", "!go. +!go <- .wait(1500); .kill_agent(boss)." + kLeader},
                   {"x", "+!job <- .print(job)." + kWorker}},
                  Staffed()),
              ElementsAre("[x] a", "[x] b", "[x] job"));
}

TEST_F(Organisations, NobodyTakesOverTheRestOfAChoiceThatHasBeenMade) {
  folder_.Write("o.xml", Shop(R"(<plan operator="choice"><goal id="a"/><goal id="b"/></plan>)"));
  folder_.Edit("o.xml", R"(<goal id="job"/></mission>)", "</mission>");
  EXPECT_THAT(
      Run({{"boss",
            "!go. +!go <- .wait(1500); .kill_agent(x); .wait(1); not obligation(_, _, _, _)."},
           {"x", kWorker},
           {"y", kWorker}},
          Staffed("boss boss, x smith, y smith")),
      ElementsAre("[x] a"));
}

TEST_F(Organisations, AFinishedMissionOfALostPlayerIsTakenOverOnceItIsReset) {
  folder_.Edit("o.xml", R"(role="boss" mission="lead")", R"(role="soc" mission="lead")");
  EXPECT_THAT(Run({{"boss", "!go. +!go <- .wait(4000); .kill_agent(boss)." + kLeader},
                   {"x", "!go. +!go <- .wait(5000); resetGoal(b). +!job <- !now." + kWorker}},
                  Staffed()),
              ElementsAre("[x] a", "[x] b", "[boss] at 3", "[x] b", "[x] at 7"));
}

TEST_F(Organisations, OddNamesOfBoardsLeaveItWhole) {
  EXPECT_THAT(BossDoes(R"(!try(createGroup("", gang, _)); createScheme(t, order, _);
                          createNormativeBoard("g.t", _); addScheme(t);
                          .wait(obligation(x, _, committed(_, work, t), _)); .print(obliged))"),
              ElementsAre("an artifact needs a name", "obliged"));
}

TEST_F(Organisations, ANewcomerFillsTheRoleOfItsOnlyPlayer) {
  EXPECT_THAT(Run({{"boss", "!go. +!go <- .wait(1500); .kill_agent(x)." + kLeader},
                   {"x", kWorker},
                   {"y", "+formationStatus(nok) : schemes([_]) <- adoptRole(smith)." + kWorker}},
                  Staffed("boss boss, x smith, y guest")),
              ElementsAre("[x] a", "[y] b", "[boss] at 3.5"));
}

TEST_F(Organisations, ASubgroupCountsTowardItsParentAndSharesItsSchemes) {
  EXPECT_THAT(Run({{"boss", kLeader}, {"x", ""}, {"y", kWorker}}, R"(organisation o {
                  group g: team { players: boss boss, x smith
                                  responsible-for: s
                                  group inner: gang { players: y hand } }
                  scheme s: order })"),
              ElementsAre("[y] a", "[y] b", "[boss] at 3"));
  EXPECT_THAT(BossDoes(R"(createGroup(p, gang, P); setParentGroup(g)[aid(P)]; ?formationStatus(nok);
                          createGroup(q, gang, Q); !try(setParentGroup(g)[aid(Q)]);
                          !try(setParentGroup(p)[aid(Q)]); destroyGroup(p); ?formationStatus(ok))"),
              ElementsAre(Refused("subgroup_cardinality(gang,g,2,1)"),
                          Refused("subgroup_in_group(q,gang,p)")));
}

TEST_F(Organisations, PlansCanMakeAnOrganisationAndTakeItApart) {
  EXPECT_THAT(
      Do(R"(makeArtifact(o, "ora4mas.nopl.OrgBoard", ["o.xml"], O); focus(O);
                    createGroup(g, gang, G); focus(G); createScheme(s, order, _); !try(addScheme(s));
                    adoptRole(hand); addScheme(s); .wait(goalState(s, b, _, _, satisfied));
                    destroyScheme(s); ?schemes([]); not goalState(_, _, _, _, _) & not normative_board(_, _))",
         R"(+destroyed(Board) <- .print("no more ", Board).)" + kWorker),
      ElementsAre(Refused("well_formed_responsible(g)"), "a", "b", "no more s", "no more g.s"));
}

TEST_F(Organisations, APlayerOfADestroyedGroupKeepsTheMissionsThatAnotherGroupAllows) {
  EXPECT_THAT(BossDoes(R"(createGroup(p, gang, P); adoptRole(hand)[aid(P)]; addScheme(s)[aid(P)];
                          commitMission(lead); commitMission(work); destroyGroup(p);
                          .findall(M, commitment(boss, M, s), Kept); .print(Kept))"),
              ElementsAre("[lead]"));
}

TEST_F(Organisations, OnlyItsOwnerAdministersABoard) {
  EXPECT_THAT(
      BossDoes(R"x(setCardinality(role, smith, 2, 2)[art(g)]; ?formationStatus(nok);
                          addRole(clerk); setOwner(x)[art(g)]; !try(addRole(cook)); !try(destroyGroup(g));
                          admCommand("goalSatisfied(a)")[art(s)]; ?goalState(s, a, _, _, satisfied);
                          !try(load("x.npl")))x"),
      ElementsAre("reason(not_allowed_to_start(addRole))", "reason(not_allowed_to_start(destroy))",
                  "Tandem does not run NPL norms yet"));
}

TEST_F(Organisations, ASchemeCanGainAMissionOrChangeHowManyMayTakeOne) {
  const std::string boss = R"x(!go. +!go <- .wait(1); addMission(audit);
      ?specification(scheme_specification(order, _, Missions, _)); .print(.length(Missions));
      !try(setCardinality(mission, rest, 1, 1)[art(s)]); !try(setCardinality(mission, work, 2, 1)[art(s)]);
      setCardinality(mission, work, 1, 2)[art(s)];
      admCommand("commitMission(x, work)")[art(s)]; admCommand("commitMission(y, work)")[art(s)];
      .count(commitment(_, work, s), N); .print(N).)x";
  EXPECT_THAT(Run({{"boss", boss}, {"x", ""}, {"y", ""}}, Staffed("boss boss, x smith, y smith")),
              ElementsAre("[boss] 3", "[boss] s has no mission rest",
                          "[boss] a cardinality needs 0 <= least <= most", "[boss] 2"));
}

TEST_F(Organisations, APlayerMayNotLeaveARoleThatItsUnfinishedMissionNeeds) {
  EXPECT_THAT(Run({{"boss", ""},
                   {"x",
                    "!go. +!go <- .wait(1); commitMission(work); !try(leaveRole(smith)); ?play(x, "
                    "smith, g)."},
                   {"y", "!go. +!go <- .wait(2); !try(removeScheme(s)); ?schemes([s])."}},
                  Staffed("boss boss, x smith, y smith")),
              ElementsAre("[x] " + Refused("mission_permission(x,work,s)"),
                          "[y] " + Refused("mission_permission(x,work,s)")));
}

TEST_F(Organisations, ANormsConditionReadsTheBoardsFacts) {
  folder_.Edit(
      "o.xml", R"(id="n2")",
      R"x(id="n2" condition="on_duty(A) &amp; play(_, boss, Gr) &amp; not well_formed(S)")x");
  EXPECT_THAT(Run({{"boss", "!go. +!go <- .wait(1000); addFact(on_duty(y))." + kLeader},
                   {"x", kWorker},
                   {"y", kWorker}},
                  Staffed("boss boss, x smith, y smith")),
              ElementsAre("[y] a", "[y] b", "[boss] at 4"));
}

TEST_F(Organisations, AWorkspaceLimitsAnOperationToThoseWhoPlayARoleOrItsHeirs) {
  const std::string user =
      "!go. +!go <- !try(set); waitForSet; !try(restrictOperation(out, boss)[wsp(w)]).";
  EXPECT_THAT(Run({{"boss", user}, {"x", "!go. +!go <- .wait(1000); set; !now."}},
                  "workspace w { artifact l: tandem.Latch\n agents: *\n restrict: l.set hand }\n" +
                      Staffed()),
              UnorderedElementsAre("[boss] forbidden(set,[hand])", "[x] at 1",
                                   HasSubstr("only whoever made")));
}

}  // namespace
}  // namespace tandem::testing
