#include <gmock/gmock.h>

#include "agents/fipa/initiators.h"
#include "agents/fipa/responder.h"
#include "agents/runtime/basic_behaviours.h"
#include "tests/support/society.h"
#include "tests/support/threaded_run.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::ElementsAreArray;

// What the programs print. They must print the same in one process, and with a hub between them.
Lines Converse(const std::map<std::string, std::string>& programs) {
  Society society;
  ThreadedRun apart;
  for (const auto& entry : programs) {
    society.SpawnMind(entry.first, entry.second);
    apart.AddAgents(entry.first, [entry](AgentHost& host) {
      host.Spawn(entry.first)
          .Add<BdiBehaviour>(&agentspeak::StandardActions())
          ->Load(agentspeak::ParseProgram({entry.first, entry.second}));
    });
  }
  society.Run();
  apart.Run();
  EXPECT_EQ(society.warnings, Lines());
  EXPECT_THAT(apart.printed, ElementsAreArray(society.labelled));
  return society.printed;
}

const std::string kAdder = R"(
    !serve. +!serve <- fipa.serve(request, add(_, _, _)); fipa.serve(request, nap(_)).
    +!add(X, Y, Sum) : X > 0 <- Sum = X + Y.
    +!nap(Time) <- .wait(Time); Time < 1000; .print("rested ", Time).)";

TEST(RequestProtocol, TheAnswerBindsTheGoalAndEachRefusalHasItsReason) {
  EXPECT_THAT(Converse({{"bo", kAdder}, {"mute", ""}, {"ann", R"(
      !go. +!go <- fipa.request(bo, add(1, 2, Sum)); .print(Sum);
          !ask(bo, add(0, 1, _)); !ask(bo, nap(1000)); !ask(bo, sing); !ask(mute, sing); !ask(nobody, sing).
      +!ask(Whom, Goal) <- fipa.request(Whom, Goal).
      -!ask(_, _)[error(Error), agent(Whom)] <- .print(Whom, " ", Error).)"}}),
              ElementsAre("3", "bo refuse", "bo failure", "bo not_understood",
                          "mute not_understood", "nobody receiver_not_found"));
}

TEST(RequestProtocol, OneToManyEndsWithEveryAnswerOrNamesWhoWasSilent) {
  EXPECT_THAT(
      Converse(
          {{"bo", kAdder},
           {"cy", "!s. +!s <- fipa.serve(request, nap(_)). +!nap(_) <- .wait(900); .print(late)."},
           {"ann", "!go. +!go <- fipa.request([bo, cy], nap(10), 500, All); .print(All)."}}),
      ElementsAre("rested 10", "[inform(bo,done(nap(10))),silent(cy)]"));
}

TEST(RequestProtocol, ManyRunAtOnceAndDroppingOneCancelsItAlone) {
  EXPECT_THAT(Converse({{"bo", kAdder}, {"ann", R"(
      !ask(300). !ask(200). !ask(100). !regret.
      +!ask(Time) <- fipa.request(bo, nap(Time)).
      +!regret <- .wait(50); .drop_intention(ask(200)).)"}}),
              ElementsAre("rested 100", "rested 300"));
}

TEST(RequestProtocol, AResponderThatDiesEndsTheWaitAndAnInitiatorThatDiesStopsNoWork) {
  EXPECT_THAT(Converse({{"bo", kAdder},
                        {"cy", kAdder},
                        {"di", "!go. +!go <- fipa.request(cy, nap(200))."},
                        {"ann", R"(!go. !kill.
      +!go <- fipa.request(bo, nap(500)). -!go[agent(Whom)] <- .print(Whom, " failed").
      +!kill <- .wait(100); .kill_agent(bo); .kill_agent(di).)"}}),
              ElementsAre("bo failed", "rested 200"));
}

const std::string kStore = R"(
    stock(square, 2). stock(circle, 1). secret(1).
    !serve. +!serve <- fipa.serve(query, stock(_, _)); fipa.serve(subscribe, stock(_, _)).
    +!set(Shape, N) <- -stock(Shape, _); +stock(Shape, N).)";

TEST(QueryProtocol, ItIsATestGoalInTheBeliefsThatAreServed) {
  EXPECT_THAT(Converse({{"bo", kStore}, {"ann", R"(
      !go. +!go <- fipa.query(bo, stock(circle, N)); .print(N);
          fipa.query(bo, stock(_, _), _, All); .print(All);
          !ask(stock(square, 2)); !ask(stock(square, 3)); !ask(secret(_)).
      +!ask(Belief) <- fipa.query(bo, Belief); .print(yes).
      -!ask(_)[error(Error)] <- .print(Error).)"}}),
              ElementsAre("1", "[inform(bo,[stock(square,2),stock(circle,1)])]", "yes",
                          "not_believed", "not_understood"));
}

TEST(SubscribeProtocol, BeliefsFollowTheOthersUntilItIsCancelled) {
  EXPECT_THAT(Converse({{"bo", kStore}, {"ann", R"(
      !go. +!go <- fipa.subscribe(bo, stock(square, _)); .wait(10);
          .send(bo, achieve, set(circle, 9)); .send(bo, achieve, set(square, 5)); .wait(10);
          fipa.unsubscribe(bo, stock(_, _)); .wait(10); .send(bo, achieve, set(square, 6)).
      +stock(_, N)[source(bo)] <- .print("+", N).
      -stock(_, N) <- .print("-", N).)"}}),
              ElementsAre("+2", "-2", "+5", "-5"));
}

TEST(SubscribeProtocol, ABeliefLastsWhileAnySubscriptionHasItAndIsNotEchoed) {
  EXPECT_THAT(Converse({{"bo", R"(x(1). x(2).
      !go. +!go <- fipa.serve(subscribe, x(_)); fipa.subscribe(ann, x(_)); .wait(100); -x(1).)"},
                        {"ann", R"(
      !go. +!go <- fipa.serve(subscribe, x(_)); fipa.subscribe(bo, x(_)); fipa.subscribe(bo, x(1)); .wait(10);
          fipa.unsubscribe(bo, x(2)); !show; fipa.subscribe(bo, x(_)); .wait(200); !show.
      +!show <- .wait(10); .findall(X, x(X), All); .print(All).)"}}),
              ElementsAre("[1]", "[2]"));
}

std::string Bidder(const std::string& bid) {
  return "!serve. +!serve <- fipa.serve(contract_net, job(_)). " + bid +
         " +!job(N) <- .wait(5); .my_name(Me); .print(Me, \" did \", N).";
}

TEST(ContractNetProtocol, TheLeastBidInTimeWinsAndEveryOtherIsRejected) {
  EXPECT_THAT(Converse({{"dear", Bidder("bid(job(1), 30).")},
                        {"cheap", Bidder("bid(job(1), 4).")},
                        {"slow", Bidder("+?bid(_, 1) <- .wait(200).")},
                        {"busy", Bidder("")},
                        {"ann", R"(
      !go. +!go <- fipa.contract_net([busy, cheap, dear, slow], job(1), 100, _, Done); .print(Done);
          fipa.contract_net([busy, cheap], job(2), 100).
      -!go[error(Error)] <- .print(Error).)"}}),
              ElementsAre("cheap did 1", "[inform(cheap,done(job(1)))]", "no_winner"));
}

TEST(ContractNetProtocol, WithNoWinnerTheOtherAnswersAreGiven) {
  EXPECT_THAT(Converse({{"busy", Bidder("")}, {"ann", R"(
      !go. +!go <- fipa.contract_net(busy, job(1), 100). -!go[reason(Answers)] <- .print(Answers).)"}}),
              ElementsAre("[refuse(busy,no_bid)]"));
}

TEST(ContractNetProtocol, ServingAnotherLeavesItsActsToThePlans) {
  EXPECT_THAT(
      Converse(
          {{"bo", kStore + "+!kqml_received(_, accept_proposal, What, _) <- .print(What)."},
           {"ann",
            R"(!go. +!go <- .wait(1); fipa.send(bo, accept_proposal, job, [protocol("fipa-contract-net")]).)"}}),
      ElementsAre("job"));
}

TEST(ContractNetProtocol, ARuleMayChooseTheWinners) {
  EXPECT_THAT(
      Converse(
          {{"a", Bidder("bid(_, 1).")},
           {"b", Bidder("bid(_, 2).")},
           {"c", Bidder("bid(_, 3).")},
           {"boss", R"(winner(job(_), Bids, Whom) :- .member(bid(Price, Whom), Bids) & Price > 1.
                                    !go. +!go <- fipa.contract_net([a, b, c], job(7), 100).)"}}),
      ElementsAre("b did 7", "c did 7"));
}

TEST(Ontologies, ContentThatDoesNotFitIsNotUnderstoodAndReachesNoPlan) {
  EXPECT_THAT(Converse({{"shop", R"(
      !open. +!open <- fipa.serve(request, _);
          fipa.ontology(books, [concept(book[title(text), year(optional(integer))]),
                                action(sell(book, number)), predicate(likes(agent, list(book)))]).
      +!sell(book[title(T)], _) <- .print("sold ", T).
      +likes(_, _) <- .print(liked).)"},
                        {"ann", R"(
      !go. +!go <- .wait(1); !try(sell(book[title("Emma")], 3)); !try(sell(book, 3));
          !try(sell(book[title(x), year(1.5)], 3)); !try(sell(book[title(x), isbn(1)], 3)); !try(sell(pen, 3));
          .send(shop, tell, likes(ann, [3])); fipa.send(shop, tell, hates(ann), [ontology(books)]).
      +!try(Goal) <- fipa.request(shop, Goal).
      -!try(_)[error(not_understood), reason(Reason)] <- Reason =.. [_, [Why], _]; .print(Why).
      +!kqml_received(_, not_understood, Reason, _) <- Reason =.. [_, [Why], _]; .print(Why).)"}}),
              ElementsAre("sold Emma", "book lacks its title", "1.5 is not of the type integer",
                          "book has no slot isbn", "pen is not of the type book",
                          "3 is not of the type book", "hates(ann) is not in the ontology books"));
}

TEST(Ontologies, AnUnknownTypeFailsTheDeclaration) {
  EXPECT_THAT(
      RunProgram(
          "!go. +!go <- fipa.ontology(o, [action(sell(bok))]). -!go[error_msg(M)] <- .print(M)."),
      ElementsAre(::testing::HasSubstr("bok is no type")));
}

TEST(ProtocolBehaviours, AThousandConversationsRunAtOnceAndTheNextIsRefused) {
  Society society;
  society.Spawn("server").Add<fipa::Responder>(
      "doubling", Template::Any(), [](fipa::Enquiry& enquiry) -> Task<> {
        enquiry.Agree();
        co_await Sleep(1s);
        enquiry.Inform(Term::Number(2 * enquiry.opening().content.number()));
      });
  Agent& client = society.Spawn("client");
  std::vector<Term> results(fipa::Responder::kMostAtOnce + 1);
  for (std::size_t i = 0; i < results.size(); ++i) {
    client.Add<OneShot>("asking", [&results, i](Behaviour& self) -> Task<> {
      const Message request = MakeMessage("server", "", Term::Number(static_cast<double>(i)));
      const fipa::Answers answers = co_await fipa::Request(self.agent(), request);
      results[i] = answers.replies.at(0).content;
    });
  }
  society.Run();
  EXPECT_EQ(society.now(), 1s);
  EXPECT_EQ(results[21], "42"_t);
  EXPECT_EQ(results[999], "1998"_t);
  EXPECT_EQ(results.back(), "busy"_t);
}

TEST(ProtocolBehaviours, ALateBidIsRejectedAndKillingTheInitiatorCancelsTheWork) {
  Society society;
  Lines story;
  for (const auto& [name, delay] : {std::pair("prompt", 0s), {"tardy", 2s}}) {
    society.Spawn(name).Add<fipa::Responder>(
        "bidding", Template::Performative("cfp"),
        [&story, delay = delay](fipa::Enquiry& enquiry) -> Task<> {
          co_await Sleep(delay);
          const bool has_won = co_await enquiry.Propose(Term::Number(1));
          story.push_back(enquiry.agent().name() + (has_won ? " won" : " lost"));
          if (!has_won) co_return;
          const Cleanup cancelled([&] { story.emplace_back("cancelled"); });
          co_await Sleep(1h);
        });
  }
  const auto auction = society.Spawn("boss").Add<OneShot>("auction", [](Behaviour& self) -> Task<> {
    const Message call{.receivers = {"prompt", "tardy"}, .content = Literal("job")};
    co_await fipa::ContractNet(self.agent(), call, 1s);
  });
  society.Run(3s);
  auction->Kill();
  EXPECT_EQ(society.Run(), LocalPlatform::Ending::kQuiet);
  EXPECT_EQ(society.now(), 3s);
  EXPECT_THAT(story, ElementsAre("prompt won", "tardy lost", "cancelled"));
}

TEST(Facilitator, AnEntryGoesWithItsLeaseOrItsAgentAndSubscribersAreTold) {
  EXPECT_THAT(
      Converse({{"bo", "!go. +!go <- .wait(5); .df_register(cook, kitchen, 100); .wait(1000)."},
                {"cy", "!go. +!go <- .wait(10); .df_register(cook); .wait(200); .kill_agent(cy)."},
                {"ann", R"(
      !go. +!go <- .send(df, subscribe, search('df-agent-description'));
          .wait(50); .df_search(cook, A); .df_search(_, kitchen, B); .wait(100); .df_search(cook, C);
          .wait(100); .df_search(cook, D); .print(A, B, C, D).
      +!kqml_received(df, inform, News, _) <- News =.. [_, [_, [Entry]], _]; !show(Entry).
      +!kqml_received(df, agree, _, _).
      +!show(_[name(_[name(Whom)]), services(_)]) <- .print(Whom, " came").
      +!show(_[name(_[name(Whom)])]) <- .print(Whom, " went").)"}}),
      ElementsAre("bo came", "cy came", "bo went", "cy went", "[bo,cy][bo][cy][]"));
}

TEST(Facilitator, MessagesInFipasOntologyAndThePlansActionsShareOneDirectory) {
  EXPECT_THAT(Converse({{"bo", "!go. +!go <- .df_register(cook)."}, {"ann", R"asl(
      !go. +!go <- .wait(1);
          .concat("(register (df-agent-description :services (set (service-description :name wash)",
                  "(service-description :name cook :type Chef :properties (set (property :name stars :value 3))))))", Both);
          !sl(Both);
          !sl("(register (df-agent-description))");
          !sl("(modify (df-agent-description :name (agent-identifier :name bo)))");
          .df_search(cook, Cooks); .print(Cooks);
          !find("(service-description :name COOK)", "");
          !find("(service-description :name cook)", "(search-constraints :max-results -1)");
          !find("(service-description :type chef :properties (set (property :name stars :value 3)))", "");
          !find("(service-description :type chef :name wash)", "");
          !sl("(deregister (df-agent-description))"); fipa.search(df, cook, Left); .print(Left).
      +!ask(Text, Answer) <- .concat("((action df ", Text, "))", Sl); fipa.read("fipa-sl0", Sl, Action);
          fipa.request(df, Action, _, [Answer]).
      +!sl(Text) <- !ask(Text, Answer); Answer =.. [Act, [_, Said], _];
          if (Said = tuple(_, Why)) { .print(Act, " ", Why); } else { .print(Act); }.
      +!find(Service, Limit) <- .concat("(search (df-agent-description :services (set ", Service, "))", Limit, ")", Text);
          !ask(Text, inform(_, result(_, Found))); .print(.length(Found)).)asl"}}),
              ElementsAre("inform", "failure 'already-registered'", "refuse unauthorised",
                          "[ann,bo]", "1", "2", "1", "0", "inform", "[bo]"));
}

TEST(Manager, ASuspendedAgentThatIsKilledWithADelayStillEnds) {
  EXPECT_THAT(Converse({{"bo", ""}, {"ann", R"(
      !go. +!go <- .suspend_agent(bo); .kill_agent(bo, 5); .wait(10); .all_names(All); .print(All).)"}}),
              ElementsAre("[ann]"));
}

TEST(Manager, ASuspendedAgentKeepsItsMailUntilItIsResumedAndOneCanBeMadeToQuit) {
  EXPECT_THAT(Converse({{"bo", "+hello(N) <- .print(\"heard \", N)."}, {"ann", R"(
      !go. +!go <- .suspend_agent(bo); .send(bo, tell, hello(1)); .wait(10); .agent_state(bo, S); .print(S);
          fipa.request(ams, search('ams-agent-description'[state(suspended)]), _, [inform(_, result(_, [Found]))]);
          _[name(_[name(Whom)])] = Found; .print(Whom);
          fipa.request(ams, modify('ams-agent-description'[name(bo), state(active)])); .wait(10);
          fipa.request(ams, deregister('ams-agent-description'[name(bo)])); .wait(10);
          .all_names(All); .print(All).)"}}),
              ElementsAre("suspended", "bo", "heard 1", "[ann]"));
}

}  // namespace
}  // namespace tandem::testing
