#include "agents/platform/director.h"

#include <algorithm>
#include <array>

#include "agents/observation/wording.h"

namespace tandem {
namespace {

using namespace std::chrono_literals;
using observed::Breakpoint;
using observed::Command;
using observed::RunStatus;

constexpr auto kBulletinPeriod = 15ms;
// While it waits, bulletins still go out: that is how the death of an observer is noticed.
constexpr auto kLongestSilence = 100ms;
constexpr double kLeastSpeed = 1e-3;

}  // namespace

Director::Director(Options options, Sponsor& sponsor)
    : options_(std::move(options)), sponsor_(sponsor), pace_(options_.speed) {}

Printer Director::Tap(Printer printer) {
  return [this, printer = std::move(printer)](const std::string& agent, Channel channel,
                                              std::string_view text) {
    printer(agent, channel, text);
    if (!publisher_.watched()) return;
    observed::Line line;
    line.set_text(std::string(text));
    line.set_diagnostic(channel == Channel::kDiagnostic);
    publisher_.Tell(agent, line);
  };
}

void Director::Begin(Stage& stage) {
  stage_ = &stage;
  if (options_.paused) phase_ = RunStatus::PAUSED;
  if (IsWanted()) Instruct();
  while (!interrupted_ && !attended_ && sponsor_.IsOpeningWindow()) Serve(kLongestSilence);
  if (!attended_) pace_.set_speed(options_.unwatched_speed);
  if (phase_ == RunStatus::PAUSED) Stop("Paused at the start");
  pace_.Restart(publisher_.time());
}

void Director::Note(std::vector<Observation> observations) {
  if (!publisher_.watched()) return;
  std::vector<Observation> own = publisher_.Take();
  observations.insert(observations.begin(), std::move_iterator(own.begin()),
                      std::move_iterator(own.end()));
  for (Observation& observation : observations) {
    observation.set_number(++observations_);
    board_.Apply(observation);
    audience_.Add(observation);
  }
  if (options_.recorded && !observations.empty()) options_.recorded = sponsor_.Record(observations);
}

void Director::ForgetMind(const std::string& agent) {
  const std::array topics = {TopicOf<observed::Belief>(), TopicOf<observed::Intention>(),
                             TopicOf<observed::Failure>(), TopicOf<observed::Mind>()};
  std::vector<Observation> ends;
  for (const Observation* state : board_.States()) {
    if (state->subject() != agent || std::ranges::count(topics, state->topic()) == 0) continue;
    Observation& end = ends.emplace_back(*state);
    end.set_span(Observation::END);
    end.set_time(publisher_.time().count());
  }
  Note(std::move(ends));
}

void Director::Attend() {
  const Time now = publisher_.time();
  do {
    Serve(std::min(pace_.TimeUntil(now), kLongestSilence));
    if (phase_ == RunStatus::PAUSED) Stop("Paused");
  } while (!interrupted_ && pace_.TimeUntil(now) > 0ms);
}

// Several processes may halt in one round, and the user may have moved on since the first did.
void Director::Hold(const observed::Halt& halt) {
  const bool wanted =
      halt.breakpoint().empty()
          ? stride_.kind() != observed::Stride::NONE &&
                (stride_.agent().empty() || stride_.agent() == halt.agent())
          : std::ranges::count(options_.breakpoints, halt.breakpoint(), &Breakpoint::text) > 0;
  if (!wanted) return;
  halt_ = halt;
  Stop("Stopped at " + Describe(publisher_.time()) + ": " + Describe(halt));
  halt_.reset();
}

bool Director::AwaitEdit() {
  if (!options_.waits_for_edits) return false;
  edited_ = false;
  while (attended_ && !edited_ && !interrupted_) {
    if (phase_ == RunStatus::RUNNING) phase_ = RunStatus::QUIET;
    Serve(kLongestSilence);
  }
  if (phase_ == RunStatus::QUIET) phase_ = RunStatus::RUNNING;
  pace_.Restart(publisher_.time());
  return edited_;
}

void Director::Stop(const std::string& why) {
  phase_ = RunStatus::PAUSED;
  if (options_.has_real_arm) Instruct(nullptr, observed::Order::BRAKE);
  if (!attended_ && !interrupted_) sponsor_.OnUnattendedStop(why);
  while (phase_ == RunStatus::PAUSED && !interrupted_) Idle();
  pace_.Restart(publisher_.time());
}

void Director::Ask(const std::string& question) {
  if (interrupted_) return;
  question_ = question;
  ++questions_;
  sponsor_.Ask(question);
  while (!question_.empty()) {
    const Sponsor::Answer answer = sponsor_.Hear();
    if (answer == Sponsor::Answer::kConfirmed) break;
    if (answer == Sponsor::Answer::kNobodyThere && !attended_ && !sponsor_.IsOpeningWindow()) {
      interrupted_ = quit_ = true;
      return;
    }
    Idle();
    if (interrupted_) return question_.clear();
  }
  question_.clear();
  // One who pressed Stop meanwhile will be asked again.
  if (phase_ != RunStatus::PAUSED) Instruct(nullptr, observed::Order::GO_AHEAD);
  pace_.Restart(publisher_.time());
}

// A real arm goes on braking, or is guided by hand, while the clock stands still.
void Director::Idle() {
  Serve(kLongestSilence);
  if (options_.has_real_arm && publisher_.watched() && !interrupted_) Instruct();
}

void Director::Serve(std::chrono::milliseconds patience) {
  if (patience > 0ms || std::chrono::steady_clock::now() - published_at_ > kBulletinPeriod)
    Publish();
  if (const auto request = audience_.Receive(interrupt_.descriptor, patience)) Obey(*request);
  interrupted_ = quit_ || interrupt_.IsRaised();
  if (interrupted_) return;

  if (std::exchange(attended_, audience_.CanSteer()) && !attended_) {
    // Nobody is left who could make it go on.
    options_.breakpoints.clear();
    pace_.set_speed(options_.unwatched_speed);
    Resume({});
  } else if (publisher_.watched() != IsWanted()) {
    Instruct();
  }
}

void Director::Obey(const Audience::Request& request) {
  const Command& command = request.command;
  switch (command.kind_case()) {
    case Command::kAttach:
    case Command::kSpectate: audience_.Admit(request.observer, command.has_attach()); break;
    case Command::kPeek: audience_.Show(request.observer, Survey(), Status()); break;
    case Command::kLeave: audience_.Dismiss(request.observer); break;
    case Command::kQuit: quit_ = true; break;
    case Command::kPause: phase_ = RunStatus::PAUSED; break;
    case Command::kResume: Resume({}); break;
    case Command::kStride: Resume(command.stride()); break;
    case Command::kSpeed:
      if (command.speed() >= kLeastSpeed && !options_.keeps_real_time)
        pace_.set_speed(command.speed());
      pace_.Restart(publisher_.time());
      break;
    case Command::kAddBreakpoint:
      AddBreakpoint(command.add_breakpoint());
      Instruct();
      break;
    case Command::kRemoveBreakpoint:
      std::erase_if(options_.breakpoints, [&](const Breakpoint& breakpoint) {
        return breakpoint.text() == command.remove_breakpoint();
      });
      Instruct();
      break;
    case Command::kEdit: Apply(command.edit()); break;
    case Command::kConfirm:
      if (command.confirm() != questions_ || question_.empty()) break;
      question_.clear();
      phase_ = RunStatus::RUNNING;
      break;
    case Command::KIND_NOT_SET: break;
  }
}

void Director::Resume(const observed::Stride& stride) {
  stride_ = stride;
  if (phase_ == RunStatus::PAUSED) phase_ = RunStatus::RUNNING;
  pace_.Restart(publisher_.time());
  Instruct();
}

void Director::AddBreakpoint(const std::string& text) {
  if (std::ranges::count(options_.breakpoints, text, &Breakpoint::text) > 0) return;
  try {
    options_.breakpoints.push_back(sponsor_.ReadBreakpoint(text));
  } catch (const std::runtime_error& error) {
    publisher_.Refuse("", text, error.what());
  }
}

void Director::Strike(const observed::Fault& fault) {
  try {
    sponsor_.Strike(fault);
    edited_ = true;
  } catch (const std::runtime_error& error) {
    publisher_.Refuse("", fault.kind(), error.what());
  }
}

void Director::Apply(const observed::Edit& edit) {
  if (edit.has_fault()) return Strike(edit.fault());
  if (!edit.has_world() && !board_.Find<observed::Mind>(edit.agent())) {
    return publisher_.Refuse("", edit.typed(), "There is no agent called " + edit.agent() + '.');
  }
  std::vector<observed::Edit> edits =
      edit.has_world() ? sponsor_.Accompany(edit) : std::vector{edit};
  if (edit.has_reload()) {
    try {
      edits = sponsor_.RereadPlans(edit.agent());
    } catch (const std::runtime_error& error) {
      return publisher_.Refuse(edit.agent(), "reload",
                               error.what() + std::string("\nThe old plans stay."));
    }
    sponsor_.Introduce(publisher_);
    // A line that had a step may have none now.
    for (const Breakpoint& old : std::exchange(options_.breakpoints, {})) AddBreakpoint(old.text());
  }
  edited_ = true;
  for (const observed::Edit& each : edits) Instruct(&each);
}

void Director::Instruct(const observed::Edit* edit, observed::Order::Word word) {
  if (const bool watched = IsWanted(); watched != publisher_.watched()) {
    board_ = {};
    publisher_.set_watched(watched);
    if (watched) sponsor_.Introduce(publisher_);
    stage_->WatchTraffic(watched ? &traffic_ : nullptr);
  }
  observed::Order order;
  order.set_time(publisher_.time().count());
  order.set_watched(publisher_.watched());
  order.mutable_breakpoints()->Add(options_.breakpoints.begin(), options_.breakpoints.end());
  *order.mutable_stride() = stride_;
  order.set_word(word);
  if (edit != nullptr) *order.mutable_edit() = *edit;
  stage_->Instruct(order);
}

Board Director::Survey() {
  surveying_ = true;
  Instruct();
  Board board = board_;
  surveying_ = false;
  if (!IsWanted()) Instruct();
  return board;
}

void Director::End(const std::string& summary) {
  observed::Ending ending;
  ending.set_summary(summary);
  publisher_.Set("", "", ending);
  phase_ = RunStatus::ENDED;
  Publish();
}

void Director::Publish() {
  Note({});
  if (audience_.empty()) return;
  audience_.Publish(board_, Status());
  published_at_ = std::chrono::steady_clock::now();
}

bool Director::IsWanted() const {
  return options_.recorded || surveying_ || !audience_.empty() || !options_.breakpoints.empty() ||
         phase_ == RunStatus::PAUSED;
}

RunStatus Director::Status() const {
  RunStatus status;
  status.set_time(publisher_.time().count());
  const bool is_asking = !question_.empty() && phase_ != RunStatus::ENDED;
  status.set_phase(is_asking ? RunStatus::PAUSED : phase_);
  if (is_asking) status.set_question(question_);
  status.set_question_number(questions_);
  status.set_has_real_arm(options_.has_real_arm);
  status.set_speed(pace_.speed());
  if (halt_) *status.mutable_halt() = *halt_;
  status.mutable_breakpoints()->Add(options_.breakpoints.begin(), options_.breakpoints.end());
  return status;
}

}  // namespace tandem
