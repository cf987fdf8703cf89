// An artifact that agents in several processes share: an oven that bakes one tray at a time.

#include <string>

#include "agents/project/extensions.h"

namespace {

class Oven : public tandem::Artifact {
 public:
  Oven() {
    AddOperation("init", &Oven::Init);
    AddOperation("bake", &Oven::Bake);
  }

 private:
  void Init(double seconds) { baking_time_ = tandem::FromSeconds(seconds); }

  tandem::Task<tandem::Outcome> Bake(std::string tray, int& batch) {
    if (tray == "plastic") co_return Failed("it would melt", tandem::Literal("melts"));
    co_await tandem::Until("the oven", [this] { return !*busy_; });
    busy_ = true;
    const tandem::Cleanup open([this] { busy_ = false; });  // Even if the baker gives up or dies.
    co_await tandem::Sleep(baking_time_);
    batch = ++batches_;
    Signal(tandem::Literal("baked", tray, caller()));
    co_return true;
  }

  tandem::Duration baking_time_{};
  int batches_ = 0;
  Property<bool> busy_{*this, "busy"};
};

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  extensions.AddArtifact<Oven>("bakery.Oven");
}
