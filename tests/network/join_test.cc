#include <csignal>
#include <list>
#include <set>

#include <zmq.hpp>

#include "agents/remote/dialler.h"
#include "agents/remote/watch.h"
#include "tests/cells/own_cell.h"
#include "tests/network/ports.h"
#include "tests/support/eventually.h"

namespace tandem::testing {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class SeveralMachines : public OwnCell {
 protected:
  void Grant(const std::string& holder, const remote::Rights& rights) const {
    remote::MakeKey(folder_ / "keys", holder, rights);
  }
  [[nodiscard]] std::string KeyOf(const std::string& holder) const {
    return folder_ / ("keys/" + holder + ".key");
  }

  void Listen(const std::string& target, Words flags = {}) {
    flags.insert(flags.end(), {"--listen", address_, "--keys", folder_ / "keys"});
    run_.emplace(RunCommand(target, flags)).AwaitError("Listening at " + address_);
  }
  Command& Join(const std::string& name) {
    return joined_.emplace_back(Words{"env", std::string("TANDEM_PYTHON=") + kPython, kTandem,
                                      "join", address_, name, "--key", KeyOf(name)});
  }
  json Finish(int status = 0) {
    result_ = run_->Finish();
    EXPECT_EQ(result_.status, status) << result_.out << result_.err;
    return Report();
  }

  // `far` is remote, and `near` prints what it is told, until the run's time is up.
  void ListenForFar(const std::string& far, const std::string& more = "") {
    Describe(
        "format: 1\nremote: [far]\nagents: {near: {plans: near.asl, contacts: [far]}, far: {plans: "
        "far.asl}}\n" +
        more);
    folder_.Write(
        "near.asl",
        "+said(X)[source(S)] <- .print(S, \" said \", X). -presence(far, _) <- .print(gone).");
    folder_.Write("far.asl", far);
    Grant("far", {.agents = {"far"}});
    Grant("eye", {.watch = true});
    Listen(folder_.path());
  }

  // The next consignment of that kind, or an empty one if the visit ends first.
  static wire::Consignment Await(remote::Dialler& dialler, wire::Consignment::KindCase kind) {
    wire::Consignment found;
    Eventually("a consignment", [&] {
      for (wire::Consignment& come : dialler.Pump()) {
        if (come.kind_case() == kind) found = std::move(come);
      }
      return found.kind_case() == kind || dialler.ending();
    });
    return found;
  }
  remote::Dialler Dial(const std::string& holder, const std::string& name) {
    return {remote::Endpoint::Parse(address_), remote::ReadKey(KeyOf(holder)), name,
            [](const std::string&) {}};
  }

  std::string address_ = "127.0.0.1:" + FreePort();
  std::optional<Command> run_;
  std::list<Command> joined_;
};

TEST_F(SeveralMachines, TheFactoryOnFourHostsIsTheSameRunThoughALinkIsCutAndStrangersGetNothing) {
  const std::string unshare = "PATH=$PATH:/usr/sbin unshare --user --map-root-user --net --mount ";
  if (Shell(
          unshare +
          "sh -c 'mount -t tmpfs tmpfs /run && ip netns add a && ip link add name b type bridge && "
          "ip link add name c type veth'")
          .status != 0)
    GTEST_SKIP() << "namespaces cannot be made here";
  const json alone = RunTarget("factory", {"--seed", "5"});
  std::filesystem::remove(folder_ / "report.json");

  const Command::Result result = Shell(unshare + "\"$1/tests/network/four_hosts.sh\"");
  ASSERT_EQ(result.status, 0) << result.out << folder_.Read("hub.txt");
  const json report = Report();
  EXPECT_EQ(report["digest"], alone["digest"]);
  EXPECT_EQ(report["sorted"], 12);
  std::set<int> pids;
  for (const json& agent : report["agents"]) pids.insert(agent["pid"].get<int>());
  EXPECT_EQ(pids.size(), 3);
  for (const char* fault : {"lost", "collisions", "zone_violations", "limit_violations"})
    EXPECT_EQ(report[fault], 0) << fault;
  EXPECT_THAT(folder_.Read("hub.txt"),
              AllOf(HasSubstr("arm2 has joined from 10.7.0.12"),
                    HasSubstr("The link to arm2 is lost: nothing has come"),
                    HasSubstr("The link to arm2 is back")));
  EXPECT_THAT(folder_.Read("refusals.txt"),
              AllOf(HasSubstr("takes a key"), HasSubstr("made for another"),
                    HasSubstr("does not accept this key"),
                    HasSubstr("may join as arm1, and not as 'arm2'"), Not(HasSubstr("Running"))));
}

TEST_F(SeveralMachines, ScriptedFaultsRepeatWithTheAgentsAndTheSimulationElsewhere) {
  const Words flags = {"--seed", "2",     "--pieces",
                       "4",      "--set", "faults.kill={target: arm2, at: 3}"};
  const json alone = RunTarget("factory-chaos", flags);
  Grant("arm2", {.agents = {"arm2"}});
  Grant("cell", {.devices = {"cell"}});
  Words apart = flags;
  apart.insert(apart.end(), {"--set", "remote=[arm2, cell]"});
  Listen("factory-chaos", apart);
  Join("cell");
  Command& agent = Join("arm2");
  EXPECT_EQ(Finish()["digest"], alone["digest"]);
  const Command::Result joined = agent.Finish();
  EXPECT_EQ(joined.status, 0);
  EXPECT_THAT(joined.err, HasSubstr("Restarting arm2"));
}

TEST_F(SeveralMachines, APythonAgentIsSentItsProgram) {
  const std::string example = TANDEM_SOURCE_DIR "/examples/python/agent.yaml";
  const json alone = RunTarget(example);
  const std::string printed = result_.out;
  const std::string name = "guest";
  Grant(name, {.agents = {name}});
  Listen(example, {"--set", "remote=[" + name + "]"});
  Join(name);
  EXPECT_EQ(Finish()["digest"], alone["digest"]);
  EXPECT_EQ(result_.out, printed);
}

TEST_F(SeveralMachines, ARealCameraAndARealArmsDriverEachServeFromElsewhereUnderTheirOwnKeys) {
  Grant("overhead", {.devices = {"overhead"}});
  Grant("cell", {.devices = {"cell"}});
  const std::string libraries = "libraries=[" TANDEM_BUILD_DIR "/examples/cpp/driver.so]";
  Listen(TANDEM_SOURCE_DIR "/examples/python/camera.yaml",
         {"--yes", "--set", "remote=[overhead, cell]", "--set", libraries});
  EXPECT_THAT(Tandem({"join", address_, "cell", "--key", KeyOf("overhead")}).err,
              HasSubstr("may join as overhead, and not as 'cell'"));
  Join("overhead");
  Join("cell");
  Finish();
  EXPECT_THAT(result_.out, HasSubstr("there is a red circle on inlet"));
}

TEST_F(SeveralMachines, ANetworkTakesKeysAndRemoteAgentsTakeListening) {
  const Command::Result open = Tandem({"run", "factory", "--headless", "--listen", "0.0.0.0:0"});
  EXPECT_EQ(open.status, 2);
  EXPECT_THAT(open.err, HasSubstr("listening there takes keys"));
  const Command::Result deaf = Tandem({"run", "factory", "--headless", "--set", "remote=[arm1]"});
  EXPECT_EQ(deaf.status, 2);
  EXPECT_THAT(deaf.err, HasSubstr("--listen"));
}

TEST_F(SeveralMachines, AMessageOfEightMegabytesArrivesAndTheSenderOfOneTooLargeIsTold) {
  ListenForFar(R"(
      !go. +!go <- !double("x", 23, Text); .send(near, tell, big(Text)); .send(near, askOne, big(_), big(Back));
          .send(near, tell, said(.length(Back))); .send(near, tell, big(Text, Text, Text)).
      +!double(Text, 0, Text). +!double(Text, N, Result) <- .concat(Text, Text, More); !double(More, N - 1, Result).
      +undelivered(_, _, _, Why) <- .send(near, tell, said(Why)).)");
  Join("far");
  Finish();
  EXPECT_EQ(result_.out, "[near] far said 8388608\n[near] far said too_large\n");
}

TEST_F(SeveralMachines, AnAgentsKeyGivesNoOtherNameAndNoControl) {
  ListenForFar(
      "!go. +!go <- .create_agent(twin); .kill_agent(near); .wait(10); .send(near, tell, "
      "said(hello)).");
  Join("far");
  Finish();
  EXPECT_THAT(result_.out, HasSubstr("far said hello"));
  EXPECT_THAT(result_.err, AllOf(HasSubstr("far may not speak as 'twin'"),
                                 HasSubstr("may not end, suspend or resume 'near'")));
}

TEST_F(SeveralMachines, AMachineThatIsSilentPastTheGraceIsGivenUpAndItsContactsSeeItGo) {
  ListenForFar("!go. +!go <- .send(near, tell, said(hello)); while (true) { .wait(10); }.",
               "grace: 2\n");
  const Command& far = Join("far");
  EXPECT_EQ(run_->AwaitLine(), "[near] far said hello");
  kill(-far.pid(), SIGSTOP);
  EXPECT_EQ(Finish(1)["agents"][0]["retired"], true);
  EXPECT_THAT(result_.out, HasSubstr("[near] gone"));
  EXPECT_THAT(result_.err, HasSubstr("it was silent for 2 s. It is given up."));
}

TEST_F(SeveralMachines, AnAgentGoesOnWhenItsJoinIsStoppedAndOneThatCanStartTakesOver) {
  ListenForFar(R"(!go. +!go : restarted <- .send(near, tell, said(again)).
                  +!go <- .send(near, tell, said(hello)); while (true) { .wait(10); }.)");
  const Command& first = Join("far");
  EXPECT_EQ(run_->AwaitLine(), "[near] far said hello");
  kill(first.pid(), SIGINT);
  const Command::Result unfit =
      Tandem({"join", address_, "far", "--key", KeyOf("far"), "--library", "absent.so"});
  EXPECT_EQ(unfit.status, 2);
  EXPECT_THAT(unfit.err, HasSubstr("far cannot start here: cannot load"));
  Join("far");
  EXPECT_EQ(Finish()["agents"][0]["restarts"], 2);
  EXPECT_THAT(result_.out, HasSubstr("[near] far said again"));
}

TEST_F(SeveralMachines, OneThatIsOutOfRestartsIsToldSoAndSoIsAnyThatComesAfter) {
  Describe(
      "restarts: 0\nremote: [far]\nagents: {near: {plans: a.asl}, far: {plans: a.asl}}\n"
      "faults: {kill: {target: far, at: 1}}");
  folder_.Write("a.asl", "!go. +!go <- .wait(1000); !go.");
  Grant("far", {.agents = {"far"}});
  Listen(folder_.path(), {"--speed", "10"});
  for (const int status : {1, 2}) {
    const Command::Result result = Join("far").Finish();
    EXPECT_EQ(result.status, status);
    EXPECT_THAT(result.err, HasSubstr("the run has given far up"));
  }
}

TEST_F(SeveralMachines, APeerThatSpeaksOutOfTurnIsDroppedAndTheOthersGoOn) {
  ListenForFar("");
  remote::Dialler far = Dial("far", "far");
  wire::Consignment answer;
  answer.set_life(Await(far, wire::Consignment::kLaunch).life());
  answer.mutable_to_hub()->mutable_yield();
  far.Send(answer);
  far.Send(answer);
  Await(far, wire::Consignment::kFence);
  EXPECT_EQ(far.ending(), "this caller was dropped, since it spoke out of turn");
  const json agents = Finish(1)["agents"];
  EXPECT_EQ(agents[0]["retired"], true);
  EXPECT_EQ(agents[1]["restarts"], 0);
}

TEST_F(SeveralMachines, CallersThatBabbleOrFloodAreDroppedAndTheRunIsTheSame) {
  const json alone = RunTarget("factory", {"--pieces", "2"});
  Grant("arm1", {.agents = {"arm1"}});
  for (const char* holder : {"babbler", "flooder"}) Grant(holder, {.watch = true});
  Listen("factory", {"--pieces", "2", "--set", "remote=[arm1]"});
  zmq::context_t context;
  const auto pester = [&](const std::string& holder, const std::string& bytes,
                          const std::string& verdict) {
    const remote::Key key = remote::ReadKey(KeyOf(holder));
    zmq::socket_t socket(context, zmq::socket_type::dealer);
    socket.set(zmq::sockopt::linger, 0);
    socket.set(zmq::sockopt::curve_serverkey, key.run_public);
    socket.set(zmq::sockopt::curve_publickey, key.own_public);
    socket.set(zmq::sockopt::curve_secretkey, key.own_secret);
    socket.connect("tcp://" + address_);
    std::jthread sender([&](const std::stop_token& stop) {
      while (!stop.stop_requested())
        static_cast<void>(socket.send(zmq::buffer(bytes), zmq::send_flags::dontwait));
    });
    run_->AwaitError("Dropped the caller " + holder + " at 127.0.0.1: " + verdict);
  };
  pester("babbler", "\xFF\xFF\xFF", "it sent what cannot be read");
  wire::Carrier pulse;
  pulse.set_protocol(kProtocolVersion);
  pester("flooder", pulse.SerializeAsString(), "it flooded the run");
  EXPECT_THROW(static_cast<void>(remote::Watch({}, address_, KeyOf("flooder"))),
               std::runtime_error);

  Join("arm1");
  EXPECT_EQ(Finish()["digest"], alone["digest"]);
}

TEST_F(SeveralMachines, AKeyToWatchShowsTheRunAndOnlyOneToControlSteersIt) {
  Grant("eye", {.watch = true});
  Grant("boss", {.control = true});
  Grant("arm1", {.agents = {"arm1"}});
  Listen("factory", {"--pieces", "1", "--paused"});
  const auto inspect = [&](const std::string& holder) {
    return Tandem({"inspect", "arm2", "--join", address_, "--key", KeyOf(holder)});
  };
  observed::Command attach;
  attach.set_attach(true);
  observed::Command resume;
  resume.set_resume(true);
  {
    ObserverLink eye = remote::Watch({}, address_, KeyOf("eye"));
    EXPECT_GT(eye.Ask(attach).observations_size(), 0);
    eye.Send(resume);
    run_->AwaitError("eye may only watch");
  }
  EXPECT_THAT(inspect("eye").out,
              AllOf(HasSubstr("Paused at 0"), HasSubstr("route(feeder,exchange)")));
  EXPECT_THAT(inspect("arm1").err, HasSubstr("this key may not watch"));

  ObserverLink boss = remote::Watch({}, address_, KeyOf("boss"));
  static_cast<void>(boss.Ask(attach));
  boss.Send(resume);
  Eventually("the end", [&] {
    while (const auto bulletin = boss.Receive(10ms)) {
      if (bulletin->status().phase() == observed::RunStatus::ENDED) return true;
    }
    return false;
  });
  EXPECT_EQ(Finish()["sorted"], 1);
}

}  // namespace
}  // namespace tandem::testing
