#include "agents/artifacts/stock/stock.h"

#include <algorithm>
#include <deque>

#include "agents/artifacts/workspaces.h"

namespace tandem::artifacts {
namespace {

class Console final : public Artifact {
 public:
  Console() {
    for (const char* name : {"print", "println", "printWithAgName", "printlnWithAgName"}) {
      AddOperation(name, &Console::Write);
    }
  }

 private:
  void Write(std::span<Term> parts) {
    std::string line;
    for (const Term& part : parts) line += Printed(part);
    Print(line);
  }
};

class TickingClock final : public Artifact {
 public:
  TickingClock() {
    AddOperation("start", &TickingClock::Start);
    AddOperation("stop", &TickingClock::Stop);
    AddOperation("setFrequency", &TickingClock::SetFrequency);
  }

 private:
  static constexpr double kMostHertz = 1000;

  void Start() { ticking_ = Launch(Tick()); }
  void Stop() { ticking_ = {}; }

  Outcome SetFrequency(double hertz) {
    if (!(0 < hertz && hertz <= kMostHertz)) {
      return Failed("a clock's frequency is above 0 and at most 1000 Hz");
    }
    period_ = 1 / hertz;
    return true;
  }

  Task<> Tick() {
    while (true) {
      milliseconds_ = *milliseconds_ + 1e3 * period_;
      Signal(Literal("tick"));
      co_await Sleep(FromSeconds(period_));
    }
  }

  double period_ = 0.01;
  Property<double> milliseconds_{*this, "nticks"};
  Subscription ticking_;
};

class CountingBarrier final : public Artifact {
 public:
  CountingBarrier() {
    AddOperation("init", &CountingBarrier::Init);
    AddOperation("hit", &CountingBarrier::Hit);
    AddOperation("waitForAll", &CountingBarrier::WaitForAll);
    AddOperation("synch", &CountingBarrier::Synchronise);
  }

 private:
  Outcome Init(int parties) {
    parties_ = parties;
    if (parties < 1) return Failed("a barrier is for at least 1 agent");
    return true;
  }

  void Hit() {
    if (++hits_ % parties_ == 0) ++openings_;
  }

  // An opening lets through all who wait for it, or if nobody does, the first who comes.
  Task<> WaitForAll() {
    const long awaited = used_ + 1;
    co_await Until("the barrier", [&] { return openings_ >= awaited; });
    used_ = std::max(used_, awaited);
  }

  Task<> Synchronise() {
    used_ = openings_;
    Hit();
    return WaitForAll();
  }

  long parties_ = 1;
  long hits_ = 0;
  long openings_ = 0;
  long used_ = 0;
};

class Latch final : public Artifact {
 public:
  Latch() {
    AddOperation("set", &Latch::Set);
    AddOperation("waitForSet", &Latch::WaitForSet);
  }

 private:
  void Set() { is_set_ = true; }
  Task<> WaitForSet() {
    co_await Until("the latch", [this] { return is_set_; });
  }

  bool is_set_ = false;
};

class BoundedBuffer final : public Artifact {
 public:
  BoundedBuffer() {
    AddOperation("init", &BoundedBuffer::Init);
    AddOperation("put", &BoundedBuffer::Put);
    AddOperation("get", &BoundedBuffer::Get);
  }

 private:
  Outcome Init(int capacity) {
    capacity_ = capacity;
    if (capacity < 1) return Failed("a buffer has room for at least 1 item");
    return true;
  }

  Task<> Put(Term item) {
    co_await Until("room", [this] { return *count_ < capacity_; });
    items_.push_back(std::move(item));
    count_ = *count_ + 1;
  }

  Task<> Get(Term& item) {
    co_await Until("an item", [this] { return !items_.empty(); });
    item = std::move(items_.front());
    items_.pop_front();
    count_ = *count_ - 1;
  }

  int capacity_ = 1;
  std::deque<Term> items_;
  Property<int> count_{*this, "n_items"};
};

template <class Kind>
std::unique_ptr<Artifact> MakeStock() {
  return std::make_unique<Kind>();
}

}  // namespace

void Furnish(Workspaces& all, Workspace& workspace) {
  all.Place(workspace, kOwnArtifact, "cartago.WorkspaceArtifact", MakeOwnArtifact());
  all.Place(workspace, "console", "cartago.tools.Console", MakeStock<Console>());
  all.Place(workspace, "blackboard", "cartago.tools.TupleSpace", MakeBlackboard());
}

bool IsFurniture(const std::string& name) {
  return name == kOwnArtifact || name == "console" || name == "blackboard";
}

ArtifactClasses StockArtifacts() {
  return {{"tandem.Auction", MakeAuction},
          {"auction_env.AuctionArtifact", MakeAuction},
          {"tandem.Barrier", MakeStock<CountingBarrier>},
          {"cartago.tools.Barrier", MakeStock<CountingBarrier>},
          {"tandem.Blackboard", MakeBlackboard},
          {"cartago.tools.TupleSpace", MakeBlackboard},
          {"tandem.BoundedBuffer", MakeStock<BoundedBuffer>},
          {"tandem.Clock", MakeStock<TickingClock>},
          {"cartago.tools.Clock", MakeStock<TickingClock>},
          {"tandem.Console", MakeStock<Console>},
          {"cartago.tools.Console", MakeStock<Console>},
          {"tandem.Latch", MakeStock<Latch>},
          {"cartago.tools.Latch", MakeStock<Latch>},
          {"tandem.Panel", MakePanel}};
}

}  // namespace tandem::artifacts
