#include <gmock/gmock.h>

#include "agents/logic/variables.h"
#include "agents/platform/claim_client.h"
#include "agents/platform/codec.h"
#include "agents/runtime/basic_behaviours.h"
#include "tests/support/random_terms.h"
#include "tests/support/society.h"
#include "tests/support/threaded_run.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Programs = std::map<std::string, std::string>;

Agent& SpawnMind(AgentHost& host, const std::string& name, const std::string& program) {
  Agent& agent = host.Spawn(name);
  agent.Add<BdiBehaviour>(&agentspeak::StandardActions())
      ->Load(agentspeak::ParseProgram({name, program}));
  return agent;
}

// One participant with all of `programs`.
void AddMinds(ThreadedRun& run, const Programs& programs) {
  run.AddAgents(programs.begin()->first, [programs](AgentHost& host) {
    for (const auto& [name, program] : programs) SpawnMind(host, name, program);
  });
}

TEST(Wire, ATermWithAPartMissingIsRefused) {
  wire::Term encoded = Encode("f(1, 2)"_t);
  encoded.mutable_parts()->DeleteSubrange(0, 1);
  EXPECT_THROW(static_cast<void>(Decode(encoded)), LogicError);
}

TEST(Wire, AMessageKeepsEveryParameter) {
  const Message sent{Symbol("cfp"), "",    {"b", "c"}, "job(1)"_t, "d",  "sl", "utf",
                     "cell",        "net", "c1",       "r1",       "r0", 5s};
  const Message got = DecodeMessage(Encode(sent).envelope);
  const auto fields = [](const Message& m) {
    return std::tie(m.performative, m.receivers, m.content, m.reply_to, m.language, m.encoding,
                    m.ontology, m.protocol, m.conversation_id, m.reply_with, m.in_reply_to,
                    m.reply_by);
  };
  EXPECT_TRUE(fields(got) == fields(sent));
}

TEST(Hub, TheRunIsTheSameHoweverAgentsAreSpreadOverProcesses) {
  const std::string sender = "!go. +!go <- for (.range(I, 1, 2)) { .send(sink, tell, n(I)); }.";
  const Programs programs = {
      {"ann", sender}, {"bo", sender}, {"sink", "+n(I)[source(S)] <- .print(S, I)."}};
  ThreadedRun together;
  AddMinds(together, programs);
  ThreadedRun apart;
  for (const auto& program : programs) AddMinds(apart, {program});

  EXPECT_EQ(together.Run(), Hub::Ending::kQuiet);
  EXPECT_EQ(apart.Run(), Hub::Ending::kQuiet);
  EXPECT_THAT(apart.printed, ElementsAre("[sink] ann1", "[sink] ann2", "[sink] bo1", "[sink] bo2"));
  EXPECT_EQ(together.hub.switchboard().Digest(""), apart.hub.switchboard().Digest(""));
}

TEST(Hub, NoAgentStartsUntilAllHaveJoinedInWhateverOrder) {
  std::vector<std::string> names = {"ann", "bo", "cy", "di"};
  do {
    ThreadedRun run;
    for (const std::string& name : names)
      AddMinds(run, {{name, "!go. +!go <- .all_names(All); .print(All)."}});
    ASSERT_EQ(run.Run(), Hub::Ending::kQuiet);
    ASSERT_THAT(run.printed,
                ::testing::UnorderedElementsAre("[ann] [ann,bo,cy,di]", "[bo] [ann,bo,cy,di]",
                                                "[cy] [ann,bo,cy,di]", "[di] [ann,bo,cy,di]"));
  } while (std::ranges::next_permutation(names).found);
}

TEST(Hub, MailIsOrderedByItsSenderAndNotByTheProcessThatItIsIn) {
  const std::string sender = "!go. +!go <- .send(sink, tell, hello).";
  ThreadedRun run;
  AddMinds(run, {{"ann", sender}, {"cy", sender}});
  AddMinds(run, {{"bo", sender}, {"sink", "+hello[source(S)] <- .print(S)."}});
  run.Run();
  EXPECT_THAT(run.printed, ElementsAre("[sink] ann", "[sink] bo", "[sink] cy"));
}

TEST(Hub, EveryPerformativeAndTheDirectoryMeanTheSameAcrossItAsInOneProcess) {
  const Programs programs = {{"ann", R"(
      !go. +!go <-
        .df_subscribe(cook); .wait(provider(Cook, "cook")); .print(Cook);
        .send(Cook, tell, [has(egg), has(ham), has(jam)]); .send(Cook, untell, has(jam));
        .send(Cook, askAll, has(_), All); .print(All);
        .send(Cook, askOne, has(tea), None); .print(None);
        .send(Cook, askOne, slow, Late, 5); .print(Late);
        .send(Cook, askHow, { +!boil(_) }, Plans); .add_plan(Plans); !boil(egg);
        .send(Cook, tellHow, { @fry +!fry(X) : has(X) <- for (.range(I, 1, 2)) { .print(X, I); } });
        .send(Cook, achieve, fry(ham)); .wait(1); .send(Cook, untellHow, fry);
        .send(Cook, achieve, fry(egg)); .send(Cook, achieve, nap); .wait(1);
        .send(Cook, unachieve, nap); .set.add(Set, 1); .broadcast(signal, bell(Set)); .wait(1);
        .send(Cook, haggle, 3); .wait(1); .print(Set);
        .create_agent(cub); .send(Cook, achieve, end(cub)); .wait(100); .all_names(Two); .print(Two);
        .kill_agent(Cook); .wait(1); .df_search(cook, Nobody); .print(Nobody).)"},
                             {"bo", R"(
      !go. +!go <- .wait(1); .df_register(cook).
      +?slow <- .wait(10).
      +!boil(X) <- .print(boiled(X)).
      -!fry(X)[error(E)] <- .print(X, E).
      +!nap <- .wait(50); .print(overslept).
      +bell(Set) <- .set.add(Set, 2); .print(Set).
      +!kqml_received(From, haggle, Price, _) <- .print(From, Price).
      +!end(Name) <- .send(Name, askOne, awake, false); .kill_agent(Name).)"}};
  Society local;
  ThreadedRun apart;
  for (const auto& [name, program] : programs) {
    local.SpawnMind(name, program);
    AddMinds(apart, {{name, program}});
  }
  local.Run();
  apart.Run();

  EXPECT_THAT(
      local.printed,
      ElementsAre("bo", "[has(ham)[source(bo)[source(ann)]],has(egg)[source(bo)[source(ann)]]]",
                  "false", "timeout", "boiled(egg)", "ham1", "ham2", "eggno_relevant", "{1,2}",
                  "ann3", "{1}", "[ann,bo]", "[]"));
  EXPECT_EQ(apart.printed, local.labelled);
}

TEST(Hub, TenThousandRandomTermsCrossItAndComeBackEqual) {
  int equal = 0;
  ThreadedRun run;
  AddMinds(run, {{"echo", "+!kqml_received(From, echo, Term, _) <- .send(From, echo, Term)."}});
  run.AddAgents("caller", [&equal](AgentHost& host) {
    const auto call = [&equal](Behaviour& self) -> Task<> {
      RandomTerms terms(8, RandomTerms::Variety::kAwkward);
      std::vector<Term> sent(10000);
      for (Term& term : sent) self.agent().Send(MakeMessage("echo", "echo", term = terms.Draw()));
      for (const Term& term : sent) {
        const std::optional<Message> reply = co_await self.Receive();
        if (Generalise(reply->content).term == Generalise(term).term) ++equal;
      }
    };
    host.Spawn("caller").Add<Timeout>("call", 1s, call)->Accept(Template::Any());
  });
  run.Run();
  EXPECT_EQ(equal, 10000);
}

TEST(Hub, TheClockJumpsToEachWakeInOrder) {
  ThreadedRun run;
  AddMinds(run, {{"a", "!go. +!go <- .wait(90000); .print(system.time); .stopMAS."}});
  AddMinds(run,
           {{"b", "!go. +!go <- .wait(7); .print(system.time); .wait(100000); .print(late)."}});

  EXPECT_EQ(run.Run(), Hub::Ending::kStopped);
  EXPECT_THAT(run.printed, ElementsAre("[b] 7", "[a] 90000"));
}

TEST(Hub, NeitherABusyAgentNorEndlessChatterHoldsTheClock) {
  const std::string echo = "+!ping[source(S)] <- .send(S, achieve, ping).";
  ThreadedRun run(1s);
  AddMinds(run, {{"busy", "!spin. +!spin <- !spin."}});
  AddMinds(run, {{"a", echo + "!go. +!go <- .send(b, achieve, ping); .wait(500); .print(awake)."}});
  AddMinds(run, {{"b", echo}});

  EXPECT_EQ(run.Run(), Hub::Ending::kTimeLimit);
  EXPECT_THAT(run.printed, ElementsAre("[a] awake"));
}

TEST(Hub, AgentsComeAndGoOnOneConnectionInMidRun) {
  ThreadedRun run;
  AddMinds(run, {{"watcher", R"(
      !go. +!go <- .subscribe(guest).
      +presence(guest, _) <- .all_names(L); .print(L, system.time).
      -presence(guest, _) <- .all_names(L); .print(L, system.time).)"}});
  run.AddAgents("house", [](AgentHost& host) {
    host.Spawn("host").Add<Timeout>("party", 1s, [&host](Behaviour&) -> Task<> {
      Agent& guest = host.Spawn("guest");
      co_await Sleep(1s);
      guest.Stop();
    });
  });
  run.Run();
  EXPECT_THAT(run.printed,
              ElementsAre("[watcher] [guest,host,watcher]1000", "[watcher] [host,watcher]2000"));
}

TEST(Hub, AClaimIsVisibleToAllAsPresence) {
  ThreadedRun run;
  run.hub.switchboard().AddZone("door");
  AddMinds(run, {{"watcher",
                  "!go. +!go <- .subscribe(door). +presence(door, S) <- .print(S, system.time)."}});
  for (const char* name : {"bo", "ann"}) {
    run.AddAgents(name, [name](AgentHost& host) {
      host.Spawn(name).Add<Timeout>("pass", 1s, [&host](Behaviour& self) -> Task<> {
        ClaimClient claims(host, self.agent(), "");
        co_await claims.Claim("door");
        co_await Sleep(1s);
        claims.Release("door");
      });
    });
  }
  run.Run();
  EXPECT_THAT(run.printed, ElementsAre("[watcher] free0", "[watcher] held(ann)1000",
                                       "[watcher] held(bo)2000", "[watcher] free3000"));
}

TEST(Hub, ASlowOrCutLinkDelaysMessagesAndKeepsThemInOrder) {
  ThreadedRun run;
  AddMinds(run, {{"ann",
                  "!go. +!go <- for (.range(I, 1, 5)) { .wait(1000); .send(bo, tell, n(I)); }."}});
  AddMinds(run, {{"bo", "+n(I) <- .print(I, \" at \", system.time)."}});
  run.hub.Schedule(500ms, [&] { run.hub.Impair("ann", 1s, 1200ms); });
  run.hub.Schedule(2500ms, [&] { run.hub.Impair("ann", 2s, std::nullopt); });
  run.Run();
  EXPECT_THAT(run.printed, ElementsAre("[bo] 1 at 2200", "[bo] 2 at 2200", "[bo] 3 at 4500",
                                       "[bo] 4 at 4500", "[bo] 5 at 5000"));
}

TEST(Hub, ASenderWaitsForACrowdedReceiverInAnotherProcess) {
  ThreadedRun run;
  AddMinds(run, {{"ann", R"(
      !go. +!go <- for (.range(I, 1, 30000)) { .send(bo, tell, n(I)); };
                   if (system.time >= 5000) { .print(waited); }.)"}});
  double next = 1;
  run.AddAgents("bo", [&next](AgentHost& host) {
    const auto read = [&next](Behaviour& self) -> Task<> {
      while (const std::optional<Message> message = co_await self.Receive(1s)) {
        if (message->content[0].number() == next) ++next;
      }
    };
    host.Spawn("bo").Add<Timeout>("read", 5s, read)->Accept(Template::Any());
  });
  run.Run();
  EXPECT_THAT(run.printed, ElementsAre("[ann] waited"));
  EXPECT_EQ(next, 30001);
}

TEST(Hub, ACrashEndsTheRunWithItsNameAndCause) {
  ThreadedRun run;
  AddMinds(run, {{"steady", "!go. +!go <- .wait(never)."}});
  run.AddAgents("fragile", [](AgentHost& host) {
    host.Spawn("fragile").Add<Timeout>("fuse", 1s, [](Behaviour&) -> Task<> {
      throw std::runtime_error("out of luck");
      co_return;
    });
  });

  EXPECT_EQ(run.Run(), Hub::Ending::kCrashed);
  EXPECT_EQ(run.hub.crash(), "fragile crashed: fragile's behaviour 'fuse' threw: out of luck");
  EXPECT_TRUE(run.statements.contains("steady"));
}

TEST(Hub, RefusesAParticipantThatItDoesNotExpect) {
  ThreadedRun run;
  run.AddAgents("expected", [address = run.hub.address()](AgentHost&) {
    EXPECT_THAT([&] { HubLink(address, "stranger"); }, ::testing::ThrowsMessage<std::runtime_error>(
                                                           HasSubstr("not waiting for stranger")));
  });
  EXPECT_EQ(run.Run(), Hub::Ending::kQuiet);
}

}  // namespace
}  // namespace tandem::testing
