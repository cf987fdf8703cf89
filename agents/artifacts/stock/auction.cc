#include <algorithm>
#include <limits>
#include <vector>

#include "agents/artifacts/stock/stock.h"

namespace tandem::artifacts {
namespace {

// For a task: the lowest bid wins, and of equal ones the first.
class Auction final : public Artifact {
 public:
  Auction() {
    AddOperation("start", &Auction::StartOpenEnded);
    AddOperation("start", &Auction::Start);
    AddOperation("bid", &Auction::Bid);
    AddOperation("stop", &Auction::Stop);
  }

 private:
  static constexpr double kNoLimit = std::numeric_limits<double>::max();
  struct Offer {
    std::string bidder;
    double price;
  };

  Outcome StartOpenEnded(const std::string& task) { return Start(task, kNoLimit); }

  Outcome Start(const std::string& task, double limit) {
    if (*running_) return Failed("the auction is already running", Literal("running"));
    offers_ = {{"no_winner", limit}};
    running_ = true;
    task_ = task;
    ShowBest();
    if (*winner_ != Literal("no_winner")) winner_ = Literal("no_winner");
    return true;
  }

  Outcome Bid(double price) {
    if (!*running_) return Failed("the auction is not running", Literal("not_running"));
    if (price < offers_.front().price) offers_.push_back({caller(), price});
    ShowBest();
    return true;
  }

  Outcome Stop() {
    if (!*running_) return Failed("the auction is not running", Literal("not_running"));
    running_ = false;
    winner_ = Term::Atom(Best().bidder);
    return true;
  }

  void OnLeave(const std::string& agent) override {
    if (!*running_) return;
    offers_.erase(std::remove_if(offers_.begin() + 1, offers_.end(),
                                 [&](const Offer& offer) { return offer.bidder == agent; }),
                  offers_.end());
    ShowBest();
  }

  [[nodiscard]] const Offer& Best() const {
    return *std::ranges::min_element(offers_, {}, &Offer::price);
  }

  void ShowBest() {
    if (*best_bid_ != Best().price) best_bid_ = Best().price;
  }

  std::vector<Offer> offers_;  // The limit comes first, as the offer to beat.
  Property<bool> running_{*this, "running"};
  Property<std::string> task_{*this, "task", "no_task"};
  Property<double> best_bid_{*this, "best_bid", kNoLimit};
  Property<Term> winner_{*this, "winner", Literal("no_winner")};
};

}  // namespace

std::unique_ptr<Artifact> MakeAuction() { return std::make_unique<Auction>(); }

}  // namespace tandem::artifacts
