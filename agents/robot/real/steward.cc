#include "agents/robot/real/steward.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agents/platform/codec.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

// Longer than an agent takes to plan its next motion, so that the last arm gets to park.
constexpr Duration kStillness = std::chrono::seconds(1);

}  // namespace

Steward::Steward(Outbox& outbox, WorldSetup setup,
                 std::vector<std::unique_ptr<arms::ArmDriver>> drivers)
    : outbox_(outbox),
      setup_(std::move(setup)),
      drivers_(std::move(drivers)),
      arms_(ServeArms(
          setup_.cell, [this](std::size_t arm) -> arms::ArmDriver& { return *drivers_.at(arm); },
          outbox)),
      interlock_(setup_, arms_, outbox),
      tally_(setup_, arms_),
      records_(arms_.size()) {
  outbox.Post(kAttendantAddress, "", Encode(wire::Membership::SERVICE_JOINS));
}

void Steward::TakeTurn(Time now, std::vector<Parcel> mail) {
  if (tally_.HasReached(setup_.pieces)) std::ranges::for_each(arms_, &ArmService::Retire);
  for (const Parcel& parcel : mail) {
    const wire::Envelope& envelope = parcel.envelope;
    interlock_.Receive(envelope);
    for (ArmService& arm : arms_) arm.Receive(envelope);
    wire::AttendantRequest request;
    if (envelope.to() == kAttendantAddress && envelope.has_call() &&
        request.ParseFromString(envelope.call().payload())) {
      interlock_.AskOperator(request, envelope);
    }
  }
  interlock_.Poll(now);
}

void Steward::Advance(Time until) {
  for (std::size_t i = 0; i < drivers_.size(); ++i) {
    const arms::ArmState state = drivers_[i]->State();
    Record& record = records_[i];
    record.least_success_rate = std::min(record.least_success_rate, state.success_rate);
    if (state.moving) record.in_motion += until - now_;
    if (state.moving || state.tool_busy) last_motion_ = until;
  }
  now_ = until;
  outbox_.publisher().set_time(now_);
  interlock_.Poll(now_);
}

void Steward::NoteSilence(Duration silence) {
  executor_.ActIfBereaved(*this);
  interlock_.NoteSilence(silence);
}

wire::Yield Steward::Status() const {
  wire::Yield yield;
  yield.set_reached(now_.count());
  yield.set_wake(now_.count());  // A piece may be put down at any moment.
  yield.set_finished(tally_.HasReached(setup_.pieces) && now_ - last_motion_ >= kStillness);
  yield.set_progress(setup_.pieces > 0
                         ? fmt::format("{} of {} sorted", tally_.sorted(), setup_.pieces)
                         : fmt::format("{} sorted", tally_.sorted()));
  yield.set_question(interlock_.Question());
  yield.set_failure(interlock_.breakdown());
  yield.set_interim(fmt::format(
      R"({{"referee": false, "to_sort": {}, "sorted": {}, "missorted": {}, "dropped": {}}})",
      setup_.pieces, tally_.sorted(), tally_.missorted(), tally_.dropped()));
  return yield;
}

wire::Statement Steward::Close() {
  using Json = nlohmann::ordered_json;
  interlock_.Shut();
  Json report = {{"referee", false}, {"to_sort", setup_.pieces}, {"arms", Json::array()}};
  report.update(Json::parse(tally_.Report()));
  for (std::size_t i = 0; i < drivers_.size(); ++i) {
    const Eigen::VectorXd q = drivers_[i]->State().q;
    report["arms"].push_back({{"name", arms_[i].name()},
                              {"q", std::vector(q.begin(), q.end())},
                              {"waiting_seconds", ToSeconds(now_ - records_[i].in_motion)},
                              {"least_success_rate", records_[i].least_success_rate}});
  }
  wire::Statement statement;
  statement.set_result(report.dump());
  return statement;
}

void Steward::Obey(const observed::Order& order) {
  Publisher& publisher = outbox_.publisher();
  if (!publisher.watched()) has_shown_plan_ = false;
  observed::PieceEdit edit;
  if (edit.ParseFromString(order.edit().world()) && edit.kind() == observed::PieceEdit::TEACH) {
    publisher.Answer("", "teach", "The agents now know " + edit.shape() + '.');
  } else if (order.edit().has_world()) {
    publisher.Refuse("", "edit", "These pieces are real. Stop the run, and move them by hand.");
  }
}

void Steward::Flush() {
  Publisher& publisher = outbox_.publisher();
  if (!std::exchange(has_shown_plan_, true)) {
    observed::CellPlan plan;
    plan.set_cell(Pack(setup_.cell));
    publisher.Set("", "", plan);
  }
  for (std::size_t i = 0; i < drivers_.size(); ++i) {
    const arms::ArmState state = drivers_[i]->State();
    if (state.q.size() == 0) continue;
    // To a tenth of a milliradian, so that the noise of an arm that stands still is seldom news.
    const Eigen::VectorXd q = (state.q * 1e4).array().round() / 1e4 + 0.0;
    observed::ArmPose pose;
    pose.mutable_q()->Add(q.begin(), q.end());
    pose.set_holding(state.holding);
    pose.set_moving_seconds(ToSeconds(records_[i].in_motion));
    publisher.Set(arms_[i].name(), "", pose);
    arms_[i].ShowPath();
  }
  observed::Score score;
  score.set_to_sort(setup_.pieces);
  score.set_sorted(tally_.sorted());
  score.set_missorted(tally_.missorted());
  publisher.Set("", "", score);
}

}  // namespace tandem::robot
