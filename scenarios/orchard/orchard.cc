// The orchard: a grid world that moves in steps.

#include <array>
#include <cmath>
#include <optional>

#include "agents/environment/grid.h"
#include "agents/environment/stepped_environment.h"
#include "agents/project/extensions.h"

namespace {

using tandem::Failure;
using tandem::Grid;
using tandem::Literal;
using tandem::Outcome;
using tandem::Square;
using tandem::Term;

constexpr int kSight = 2;
constexpr Square kCrate{0, 0};

struct Way {
  std::string_view name;
  int dx;
  int dy;

  [[nodiscard]] Square From(Square square) const { return {square.x + dx, square.y + dy}; }
};

constexpr std::array<Way, 4> kWays = {
    {{"north", 0, -1}, {"south", 0, 1}, {"west", -1, 0}, {"east", 1, 0}}};

int SizeIn(const Term& argument) {
  if (!argument.is_number() || !(std::abs(argument.number()) <= Grid::kLongestSide)) {
    throw std::invalid_argument("expected a number up to 1000, not " + ToString(argument));
  }
  return static_cast<int>(argument.number());
}

class Orchard final : public tandem::SteppedEnvironment {
 public:
  [[nodiscard]] const Grid* grid() const override { return &*ground_; }

 private:
  void Start(std::span<const Term> arguments) override {
    if (arguments.size() != 3)
      throw std::invalid_argument("write it as Orchard(Width, Height, Apples)");
    Grid& ground = ground_.emplace(SizeIn(arguments[0]), SizeIn(arguments[1]));
    const Grid::Thing tree = ground.AddKind({"tree", 0x3F7D4E, /*solid=*/true});
    ground.Put(ground.AddKind({"crate", 0xC8A06A}), kCrate);
    apple_ = ground.AddKind({"apple", 0xF2594B});

    std::vector<Square> grass;
    for (int y = 0; y < ground.height(); ++y) {
      for (int x = 0; x < ground.width(); ++x) {
        if (x % 3 == 2 && y % 3 == 1) ground.Put(tree, {x, y});
        if (ground.IsOpen({x, y}) && Square{x, y} != kCrate) grass.push_back({x, y});
      }
    }
    for (; left_ < SizeIn(arguments[2]) && !grass.empty(); ++left_) {
      std::swap(grass[host().random().Index(grass.size())], grass.back());
      ground.Put(apple_, grass.back());
      grass.pop_back();
    }
    set_rules({.step_time = std::chrono::milliseconds(200)});
    AddPercept(Literal("size", ground.width(), ground.height()));
    AddPercept(Literal("crate", kCrate.x, kCrate.y));
    AfterStep();
  }

  void OnJoin(const std::string& picker) override {
    ground_->Place(picker, kCrate);
    Show(picker);
  }

  void OnLeave(const std::string& picker) override { ground_->Remove(picker); }

  int StepsFor(const std::string& /*picker*/, const Term& action) override {
    return action == Literal("pick") ? 2 : 1;
  }

  Outcome Execute(const std::string& picker, const Term& action) override {
    const Square here = ground_->agents().at(picker);
    if (action == Literal("pick")) return Pick(picker, here);
    if (action == Literal("drop")) return Drop(picker, here);
    for (const Way& way : kWays) {
      if (action != Literal("go", way.name)) continue;
      if (!ground_->IsOpen(way.From(here)))
        return Failure("blocked", "a tree or the fence is in the way");
      ground_->Place(picker, way.From(here));
      return true;
    }
    return false;
  }

  Outcome Pick(const std::string& picker, Square here) {
    if (carrying_.contains(picker)) return Failure("hands_full", "it has an apple already");
    if (!ground_->Take(apple_, here)) return Failure("no_apple", "there is none here");
    carrying_.insert(picker);
    return true;
  }

  Outcome Drop(const std::string& picker, Square here) {
    if (here != kCrate || carrying_.erase(picker) == 0) return false;
    host().Print(picker + " has brought an apple, and " + std::to_string(--left_) + " are left");
    if (left_ == 0) host().Print("the harvest took " + std::to_string(step()) + " steps");
    return true;
  }

  void AfterStep() override {
    ground_->set_caption("Step " + std::to_string(step()) + ", with " + std::to_string(left_) +
                         " left to bring");
    RemovePercepts(Literal("left", Term::Variable()));
    AddPercept(Literal("left", left_));
    for (const std::string& picker : agents()) Show(picker);
  }

  void Show(const std::string& picker) {
    const Square here = ground_->agents().at(picker);
    ClearPercepts(picker);
    AddPercept(picker, Literal("at", here.x, here.y));
    if (carrying_.contains(picker)) AddPercept(picker, Literal("carrying"));
    for (const Way& way : kWays) {
      if (ground_->IsOpen(way.From(here))) AddPercept(picker, Literal("open", way.name));
    }
    for (int y = here.y - kSight; y <= here.y + kSight; ++y) {
      for (int x = here.x - kSight; x <= here.x + kSight; ++x) {
        if (ground_->Has(apple_, {x, y})) AddPercept(picker, Literal("apple", x, y));
      }
    }
  }

  std::optional<Grid> ground_;
  Grid::Thing apple_ = 0;
  std::set<std::string> carrying_;
  int left_ = 0;
};

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  extensions.AddEnvironment<Orchard>("Orchard");
}
