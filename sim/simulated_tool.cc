#include "sim/simulated_tool.h"

namespace tandem::sim {
namespace {

// Whether `part` is against anything but `except`.
bool MeetsAnother(const Physics& physics, Part part, Part except) {
  constexpr double kTouchingGap = 0.0001;
  bool meets = false;
  physics.ForEachContact(kTouchingGap, [&](const btCollisionObject& a, const btCollisionObject& b) {
    meets = meets || (Part::Of(a) == part && Part::Of(b) != except) ||
            (Part::Of(b) == part && Part::Of(a) != except);
  });
  return meets;
}

}  // namespace

bool SimulatedTool::IsTouching() const {
  if (held_ == nullptr) return IsTipTouching();
  return MeetsAnother(physics_, Part::Of(*held_), Part::Of(arm_.tool()));
}

bool SimulatedTool::IsNearAnything() const {
  const auto is_ours = [this](const btCollisionObject& object) {
    return &object == held_ || Part::Of(object) == Part::Of(arm_.tool());
  };
  bool is_near = false;
  physics_.ForEachContact(gContactBreakingThreshold, [&](const auto& a, const auto& b) {
    is_near = is_near || is_ours(a) || is_ours(b);
  });
  return is_near;
}

bool SimulatedTool::IsTipTouching() const {
  return MeetsAnother(physics_, Part::Of(arm_.tool()), Part::Of(arm_.tool()));
}

void SimulatedTool::Hold(btRigidBody& piece) {
  if (held_ == &piece) return;
  LetGo();
  held_ = &piece;
  piece.forceActivationState(DISABLE_DEACTIVATION);
}

void SimulatedTool::LetGo() {
  if (held_ == nullptr) return;
  held_->forceActivationState(ACTIVE_TAG);
  held_->setDeactivationTime(0);
  held_ = nullptr;
}

}  // namespace tandem::sim
