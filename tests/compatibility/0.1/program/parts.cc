// A library that `tandem` loads: an action, an environment, an artifact and a detector.

#include "agents/robot/extensions.h"
#include "vision/contour_detector.h"

namespace {

using tandem::Literal;
using tandem::Term;

class Room : public tandem::Environment {
  void Start(std::span<const Term> /*arguments*/) override { AddPercept(Literal("door", "shut")); }

  tandem::Task<tandem::Outcome> Act(std::string /*agent*/, Term action) override {
    if (action != Literal("open")) co_return tandem::Failure("unknown", "one can only open");
    co_await tandem::Sleep(std::chrono::seconds(2));
    ClearPercepts();
    AddPercept(Literal("door", "open"));
    co_return true;
  }
};

class Counter : public tandem::Artifact {
 public:
  Counter() { AddOperation("inc", &Counter::Increment); }

 private:
  void Increment(int step, int& total) {
    count_ = *count_ + step;
    total = *count_;
  }

  Property<int> count_{*this, "count"};
};

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  extensions.AddAction("my.twice", [](double x) { return 2 * x; });
  extensions.AddEnvironment<Room>("my.Room");
  extensions.AddArtifact<Counter>("my.Counter");
  tandem::robot::AddDetector(extensions, "mine",
                             [](const std::vector<tandem::vision::Shape>& shapes) {
                               return std::make_unique<tandem::vision::ContourDetector>(shapes);
                             });
}
