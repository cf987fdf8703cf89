#include "agents/tester/test_run.h"

#include <ranges>
#include <system_error>

#include <fmt/core.h>

#include "agents/bdi/explanation.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/local_platform.h"
#include "agents/tester/mocks.h"

namespace tandem::tester {
namespace {

using namespace std::chrono_literals;
using Ending = LocalPlatform::Ending;

constexpr Duration kSlice = 1s;
// For what the last test has left running, such as a goal posted with `!!` that asserts later.
constexpr Duration kAftermath = 10s;

bool IsTest(const std::shared_ptr<const Plan>& plan) {
  return plan->trigger.kind == Trigger::Kind::kAchieve && plan->trigger.literal.is_literal() &&
         HasAnnotation(plan->label, Literal("test"));
}

// The step that led to the assertion: in the test's own file if any is, or else outside the
// library.
SourcePosition Caller(Intention& intention, Symbol test_file) {
  const auto frames = intention.frames() | std::views::reverse;
  const auto file_of = [](const Frame& frame) { return frame.plan->position.file; };
  auto caller = std::ranges::find(frames, test_file, file_of);
  if (caller == frames.end()) {
    caller = std::ranges::find_if(
        frames, [&](const Frame& frame) { return file_of(frame) != file_of(intention.top()); });
  }
  return intention.Describe(caller != frames.end() ? *caller : intention.top()).position;
}

SourcePosition LastFailure(Reasoner& reasoner) { return reasoner.last_setback()->failure.position; }

class TestRun {
 public:
  TestRun(Extensions& extensions, const TestOptions& options, const Printer& printer)
      : options_(options),
        spawner_(extensions.MakeSpawner(agentspeak::FindOnDisk(options.source_path))),
        platform_(printer, options.seed) {
    spawner_->OnSpawn(std::bind_front(&TestRun::Equip, this));
  }
  ~TestRun() { is_over_ = true; }
  TestRun(const TestRun&) = delete;
  TestRun& operator=(const TestRun&) = delete;

  std::vector<TestResult> Run(const std::string& name, const Program& program) {
    std::ranges::copy_if(program.plans, std::back_inserter(tests_), IsTest);
    if (tests_.empty()) return {};
    name_ = name;
    BdiBehaviour& mind = spawner_->Spawn(platform_.scheduler(), name);
    // The step that fails may also have stopped the agent, so that `reasoner()` is null.
    mind.reasoner().set_on_lost(
        [this, &mind](const std::string& why) { Fail(LastFailure(mind.reasoner()), why); });
    mind.Load(program);
    InstallMocks(mind.reasoner());
    BeginNext();
    while (is_running_) Advance();
    for (const Time end = now() + kAftermath;
         now() < end && reasoner() != nullptr && RunSlice() == Ending::kTimeLimit;) {
    }
    return std::move(results_);
  }

 private:
  [[nodiscard]] Time now() const { return platform_.scheduler().now(); }
  Ending RunSlice() { return platform_.Run(now() + kSlice); }

  // Null once the agent has left.
  [[nodiscard]] Reasoner* reasoner() const {
    const Agent* agent = platform_.scheduler().Find(name_);
    BdiBehaviour* mind =
        agent != nullptr && !agent->stopping() ? BdiBehaviour::Of(*agent) : nullptr;
    return mind != nullptr ? &mind->reasoner() : nullptr;
  }

  void Equip(BdiBehaviour& mind) {
    mind.reasoner().set_explains(options_.explains);
    ActionTable& actions = mind.reasoner().actions();
    actions.Add(".test.verify", {1, Action::kAnyNumber, std::bind_front(&TestRun::Verify, this)});
    actions.Add(".test.fail_with",
                {1, 1, [](const ActionCall& call) { return Failure(call.Text(0), ""); }});
  }

  // `.test.verify(Formula, ...)`, whose other arguments say what is wrong if it does not hold.
  Outcome Verify(const ActionCall& call) {
    if (call.Holds(0)) {
      ++results_.back().passed;
      return true;
    }
    std::string why;
    for (std::size_t i = 1; i < call.size(); ++i) {
      const bool is_prose = call.size() == 2 || call.pattern()[i].is_string();
      why += is_prose ? ToText(call[i]) : Abbreviate(call[i], Failure::kLongestQuote);
    }
    Fail(Caller(call.intention(), results_.back().position.file), why);
    return true;
  }

  void Fail(const SourcePosition& position, const std::string& why) {
    TestResult& result = results_.back();
    result.failures.push_back(ToString(position.line > 0 ? position : result.position) + ": " +
                              why);
  }

  void BeginNext() {
    for (is_running_ = false; !is_running_ && results_.size() < tests_.size();) {
      const Plan& test = *tests_[results_.size()];
      const Term goal =
          ValueOf({test.trigger.literal, {}, static_cast<std::uint32_t>(test.variables.size())});
      results_.push_back({ToString(goal), test.position});
      began_ = now();
      if (reasoner() == nullptr) {
        Fail({}, "it was not run, because an earlier test stopped the agent");
        continue;
      }
      is_running_ = true;
      PutBeforeNamesakes(tests_[results_.size() - 1]);
      reasoner()->Pursue({Trigger::Kind::kAchieve, WithDefaultSource(goal)},
                         std::bind_front(&TestRun::OnEnd, this));
      intention_ = &reasoner()->intentions().back();
    }
  }

  // An earlier test with the same goal would otherwise run again in its place.
  void PutBeforeNamesakes(const std::shared_ptr<const Plan>& test) const {
    const auto& namesake = *std::ranges::find(tests_, test->trigger.literal,
                                              [](const auto& t) { return t->trigger.literal; });
    PlanLibrary& plans = reasoner()->plans();
    if (namesake == test || std::ranges::count(plans.all(), test) == 0) return;
    plans.Remove(*test);
    plans.Add(test, Position::kFirst);
  }

  void OnEnd(const Outcome& outcome, const Term& goal) {
    if (is_over_ || reasoner() == nullptr) return;
    results_.back().took = now() - began_;
    const bool was_dropped = !outcome && outcome.failure().error == Literal("dropped");
    if (was_dropped && !std::exchange(is_giving_up_, false)) {
      Fail({}, "the test was dropped before its end");
    } else if (!outcome && !was_dropped) {
      Fail(LastFailure(*reasoner()),
           DescribeLoss({Trigger::Kind::kAchieve, goal}, *reasoner()->last_setback()));
    }
    BeginNext();
  }

  void Advance() {
    const Ending ending = RunSlice();
    if (!is_running_) return;
    if (reasoner() == nullptr) {
      Fail({}, "the agent was stopped before the test's end");
      return BeginNext();
    }
    if (ending != Ending::kQuiet && now() - began_ < options_.time_limit) return;
    const std::string deadlock = ending == Ending::kQuiet ? DescribeDeadlock(*reasoner()) : "";
    Fail({}, !deadlock.empty() ? deadlock
             : ending == Ending::kQuiet
                 ? "the test can never end: it " + DescribeWait(*intention_)
                 : fmt::format("the test has not ended after {} simulated seconds",
                               ToSeconds(options_.time_limit)));
    is_giving_up_ = true;
    Intention* const blocker = reasoner()->agenda().atomic();
    if (blocker != nullptr && blocker != intention_) reasoner()->Drop(*blocker);
    reasoner()->Drop(*intention_);
  }

  const TestOptions& options_;
  std::shared_ptr<agentspeak::Spawner> spawner_;
  std::string name_;
  Plans tests_;
  std::vector<TestResult> results_;
  Intention* intention_ = nullptr;
  Time began_{};
  bool is_running_ = false;
  bool is_giving_up_ = false;
  bool is_over_ = false;
  LocalPlatform platform_;  // Last, because its agents call back as they end.
};

}  // namespace

FileResult RunTests(const std::filesystem::path& file, Extensions& extensions,
                    const TestOptions& options, const Printer& printer) {
  FileResult result{file};
  Program program;
  try {
    program = agentspeak::ParseProgram(ReadSourceFile(file), extensions.actions(),
                                       agentspeak::FindOnDisk(options.source_path));
  } catch (const InputError& error) {
    result.error = error.what();
  } catch (const std::system_error& error) {
    result.error = std::string("error: ") + error.what();
  }
  result.tests = TestRun(extensions, options, printer).Run(file.stem(), program);
  return result;
}

}  // namespace tandem::tester
