#include "sim/suction_cup.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace tandem::sim {
namespace {

using namespace std::chrono_literals;

constexpr int kStepsToGrip = 48ms / kStep;
constexpr int kStepsToRelease = 24ms / kStep;
constexpr int kPointsOnLip = 6;
constexpr double kLeastCosineOfTilt = 0.98;  // About 11 degrees.
constexpr double kSealingGap = 0.001;        // Suction draws a face in from this far.

struct Neighbours final : btBroadphaseAabbCallback {
  bool process(const btBroadphaseProxy* proxy) override {
    objects.push_back(static_cast<btCollisionObject*>(proxy->m_clientObject));
    return true;
  }

  std::vector<btCollisionObject*> objects;
};

using Hit = btCollisionWorld::ClosestRayResultCallback;

// What each of some points round the lip meets, from where it is fully pressed to `gap` beyond it.
std::vector<Hit> FeelAlongLip(Physics& physics, const btCollisionObject& link,
                              const arms::Tool& tool, double gap) {
  const btTransform& X_WT = link.getWorldTransform();
  const btVector3 reach = (tool.radius + tool.compliance + gap) * btVector3(1, 1, 1);
  Neighbours near;
  physics.world().getBroadphase()->aabbTest(X_WT.getOrigin() - reach, X_WT.getOrigin() + reach,
                                            near);
  std::erase_if(near.objects, [&](auto* object) { return Part::Of(*object) == Part::Of(link); });

  std::vector<Hit> hits;
  for (int i = 0; i < kPointsOnLip && !near.objects.empty(); ++i) {
    const double angle = 2 * std::numbers::pi * i / kPointsOnLip;
    const double x = tool.radius * std::cos(angle);
    const double y = tool.radius * std::sin(angle);
    Hit& hit =
        hits.emplace_back(X_WT * btVector3(x, y, -tool.compliance), X_WT * btVector3(x, y, gap));
    for (btCollisionObject* object : near.objects) {
      btCollisionWorld::rayTestSingle(btTransform(btMatrix3x3::getIdentity(), hit.m_rayFromWorld),
                                      btTransform(btMatrix3x3::getIdentity(), hit.m_rayToWorld),
                                      object, object->getCollisionShape(),
                                      object->getWorldTransform(), hit);
    }
  }
  return hits;
}

}  // namespace

void SuctionCup::Grip() {
  sucking_ = true;
  steps_left_ = kStepsToGrip;
}

void SuctionCup::Release() {
  sucking_ = false;
  steps_left_ = kStepsToRelease;
  Detach();
}

void SuctionCup::Update() {
  if (busy() && --steps_left_ == 0 && sucking_ && held() == nullptr) {
    if (btRigidBody* piece = FindSeal()) Attach(*piece);
  }
  if (held() == nullptr) return;
  // The grip gives way under overload. Once the piece has slipped past the lip, the seal is broken.
  const btVector3 p_TP =
      arm().tool().getWorldTransform().invXform(held()->getCenterOfMassPosition());
  if (p_TP.distance(p_TP_) > tool_.compliance) Detach();
}

bool SuctionCup::IsTipTouching() const {
  return std::ranges::any_of(FeelAlongLip(physics(), arm().tool(), tool_, 0), &Hit::hasHit);
}

btRigidBody* SuctionCup::FindSeal() const {
  const btTransform& X_WT = arm().tool().getWorldTransform();
  const std::vector<Hit> hits = FeelAlongLip(physics(), arm().tool(), tool_, kSealingGap);
  const btCollisionObject* face = hits.empty() ? nullptr : hits.front().m_collisionObject;
  if (face == nullptr || Part::Of(*face).kind != Part::Kind::kPiece) return nullptr;
  const bool sealed = std::ranges::all_of(hits, [&](const Hit& hit) {
    return hit.m_collisionObject == face &&
           -hit.m_hitNormalWorld.dot(X_WT.getBasis().getColumn(2)) > kLeastCosineOfTilt;
  });
  return sealed ? const_cast<btRigidBody*>(btRigidBody::upcast(face)) : nullptr;
}

// The piece is held just as it lies: snapping it to an ideal pose would kick it.
void SuctionCup::Attach(btRigidBody& piece) {
  const btTransform X_TP = arm().tool().getWorldTransform().inverseTimes(piece.getWorldTransform());
  p_TP_ = X_TP.getOrigin();
  grip_ = std::make_unique<btMultiBodyFixedConstraint>(&arm().body(), arm().tool().m_link, &piece,
                                                       p_TP_, btVector3(0, 0, 0), X_TP.getBasis(),
                                                       btMatrix3x3::getIdentity());
  grip_->setMaxAppliedImpulse(tool_.max_force * kStepSeconds);
  physics().world().addMultiBodyConstraint(grip_.get());
  Hold(piece);
}

void SuctionCup::Detach() {
  if (held() == nullptr) return;
  physics().world().removeMultiBodyConstraint(grip_.get());
  grip_.reset();
  LetGo();
}

}  // namespace tandem::sim
