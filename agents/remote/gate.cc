#include "agents/remote/gate.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/remote/visit.h"

namespace tandem::remote {
namespace {

using namespace std::chrono_literals;

constexpr auto kGatePeriod = 20ms;
constexpr auto kTimeToDrain = 1s;
// One that has been silent for this long gives up its name to another that wants it.
constexpr auto kTimeToUsurp = 2 * kLinkSilence;
// So that a busy caller cannot keep the gate from its other work.
constexpr int kMostKnocksAtOnce = 256;

std::string GivenUp(const std::string& name) { return "the run has given " + name + " up"; }

auto FindVisit(auto& visits, const Visit* visit) {
  return std::ranges::find(visits, visit, [](auto& entry) { return entry.second.get(); });
}

wire::Carrier Farewell(const std::string& reason) {
  wire::Carrier carrier;
  carrier.set_farewell(reason);
  return carrier;
}

}  // namespace

Gate::Gate(Options options)
    : options_(std::move(options)),
      door_(std::make_unique<Door>(options_.endpoint, std::move(options_.keyring), options_.log)),
      thread_(std::bind_front(&Gate::Serve, this)) {}

Gate::~Gate() = default;

const Endpoint& Gate::endpoint() const { return door_->endpoint(); }

void Gate::Fill(const std::string& name, Vacancy vacancy) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_first] = posts_.try_emplace(name);
  Post& post = entry->second;
  post.participant = vacancy.launch.participant();
  vacancy.launch.set_grace(options_.grace.count());
  post.vacancy = std::move(vacancy);
  if (!is_first) post.deadline = std::chrono::steady_clock::now() + options_.grace;
}

void Gate::Fence(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  Post& post = posts_.at(name);
  post.vacancy.reset();
  post.is_fenced = true;
  std::erase_if(losses_, [&](const Loss& loss) { return loss.participant == post.participant; });
}

void Gate::Close(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  posts_.at(name).is_closed = true;
}

int Gate::PidOf(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return posts_.at(name).pid;
}

std::vector<Gate::Loss> Gate::TakeLosses() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(losses_, {});
}

void Gate::Serve(const std::stop_token& stop) {
  const auto is_behind = [](const auto& entry) { return entry.second->has_backlog(); };
  for (std::optional<WallTime> stopped_at;;) {
    AwaitWork();
    const std::scoped_lock lock(mutex_);
    const WallTime now = std::chrono::steady_clock::now();
    for (auto& [name, post] : posts_) Staff(name, post, now);
    HearCallers(now);
    for (auto visit = visits_.begin(); visit != visits_.end();) {
      visit->second->Pump(*door_, now);
      visit = now - visit->second->heard_at() <= options_.grace
                  ? std::next(visit)
                  : End(visit, fmt::format("was silent for {} s", ToSeconds(options_.grace)), true);
    }
    if (!stop.stop_requested()) continue;
    if (!stopped_at) stopped_at = now;
    const auto waited = now - *stopped_at;
    if (waited > kTimeToDrain || (waited > kGatePeriod && std::ranges::none_of(visits_, is_behind)))
      break;
  }
  for (const auto& [key, visit] : visits_) door_->Send(visit->caller(), Farewell(""));
}

void Gate::AwaitWork() {
  std::vector<zmq::pollitem_t> items = door_->PollItems();
  for (const auto& [key, visit] : visits_) {
    if (void* inner = visit->inner_handle()) items.push_back({inner, 0, ZMQ_POLLIN});
  }
  zmq_poll(items.data(), static_cast<int>(items.size()), kGatePeriod.count());
}

void Gate::HearCallers(WallTime now) {
  if (now - nuisance_reset_at_ > 1s) {
    nuisance_.clear();
    nuisance_reset_at_ = now;
  }
  const std::set<int> closed = door_->Attend();
  for (int i = 0; i < kMostKnocksAtOnce; ++i) {
    const std::optional<Knock> knock = door_->Receive();
    if (!knock) break;
    try {
      Hear(*knock, now);
      if (nuisance_[knock->caller.identity()] > kMostNuisance)
        Drop(knock->caller, "it flooded the run");
    } catch (const std::runtime_error& error) {
      Drop(knock->caller, error.what());
    }
  }
  for (const auto& [key, visit] : visits_) {
    if (closed.contains(visit->caller().descriptor))
      visit->NoteLinkLost("the connection was closed");
  }
}

void Gate::Hear(const Knock& knock, WallTime now) {
  if (!knock.carrier) throw std::runtime_error("it sent what cannot be read");
  const Caller& caller = knock.caller;
  const wire::Carrier& carrier = *knock.carrier;
  int& nuisance = nuisance_[caller.identity()];
  auto visit = visits_.find({caller.holder, carrier.visit()});
  if (carrier.has_farewell()) {
    ++nuisance;
    if (visit != visits_.end()) End(visit, "left", false);
    return;
  }
  if (visit == visits_.end()) {
    nuisance += kMostNuisance / kMostVisitsOfKey / 2;
    if (const std::string objection = Objection(knock); !objection.empty()) {
      options_.log(fmt::format("Turned away a caller at {}: {}.", caller.host, objection));
      return door_->Send(caller, Farewell(objection));
    }
    auto fresh =
        std::make_unique<Visit>(carrier.name(), caller, door_->RightsOf(caller), options_.log, now);
    if (carrier.name().empty()) fresh->Observe(options_.director);
    visit = visits_.emplace(std::pair(caller.holder, carrier.visit()), std::move(fresh)).first;
  }
  const Visit::Outcome outcome = visit->second->Hear(caller, carrier, now);
  nuisance += outcome.nuisance;
  if (outcome.pid) posts_.at(visit->second->name()).pid = *outcome.pid;
  if (outcome.fate)
    losses_.push_back({posts_.at(visit->second->name()).participant, *outcome.fate});
}

// A caller is told no name that its key does not have.
std::string Gate::Objection(const Knock& knock) const {
  const wire::Carrier& carrier = *knock.carrier;
  const std::string& name = carrier.name();
  const Rights rights = door_->RightsOf(knock.caller);
  if (carrier.protocol() != kProtocolVersion) {
    return fmt::format("the run speaks protocol {}, not {}", kProtocolVersion, carrier.protocol());
  }
  if (carrier.acknowledged() > 0) return "the run has given this caller up, or is another run";
  const auto is_same_key = [&](const auto& entry) {
    return entry.first.first == knock.caller.holder;
  };
  if (std::cmp_greater_equal(std::ranges::count_if(visits_, is_same_key), kMostVisitsOfKey)) {
    return fmt::format("this key has {} callers already", kMostVisitsOfKey);
  }
  if (name.empty()) return rights.watch || rights.control ? "" : "this key may not watch";
  std::vector<std::string> open;
  const auto gather = [&](const auto& names, const auto& patterns) {
    std::ranges::copy_if(names, std::back_inserter(open),
                         [&](const std::string& each) { return IsAmong(each, patterns); });
  };
  gather(options_.agents, rights.agents);
  gather(options_.devices, rights.devices);
  if (std::ranges::count(open, name) > 0) {
    return posts_.contains(name) && posts_.at(name).is_closed ? GivenUp(name) : "";
  }
  if (open.empty()) return "the scenario marks as remote no name that this caller may have";
  return fmt::format("this caller may join as {}, and not as '{:.40}'", fmt::join(open, " or "),
                     name);
}

void Gate::Drop(const Caller& caller, const std::string& cause) {
  options_.log(fmt::format("Dropped the caller{}{} at {}: {}.", caller.holder.empty() ? "" : " ",
                           caller.holder, caller.host, cause));
  const std::string fate = "was dropped, since " + cause;
  door_->Send(caller, Farewell("this caller " + fate));
  door_->Bar(caller);
  for (auto visit = visits_.begin(); visit != visits_.end();) {
    const bool is_its_own = visit->second->caller().identity() == caller.identity();
    visit = is_its_own ? End(visit, fate, true) : std::next(visit);
  }
}

void Gate::Staff(const std::string& name, Post& post, WallTime now) {
  if (std::exchange(post.is_fenced, false) && post.visit != nullptr) post.visit->Fence();
  if (post.is_closed && post.visit != nullptr) {
    door_->Send(post.visit->caller(), Farewell(GivenUp(name)));
    End(FindVisit(visits_, post.visit), "", true);
  }
  for (auto& [key, visit] : visits_) {
    if (visit->name() != name || visit.get() == post.visit) continue;
    if (post.visit != nullptr && now - post.visit->heard_at() > kTimeToUsurp) {
      End(FindVisit(visits_, post.visit), "fell silent, and another caller has its name", false);
    }
    if (post.visit == nullptr) {
      post.visit = visit.get();
      options_.log(fmt::format("{} has joined from {}.", name, visit->caller().host));
    } else {
      visit->Notify(name + " has joined already. A second caller waits, in case it leaves.");
    }
  }
  if (!post.vacancy) return;
  if (post.visit != nullptr) {
    auto [hub, launch, passport] = *std::exchange(post.vacancy, std::nullopt);
    passport.may_control = post.visit->rights().control;
    if (!passport.is_device) passport.subjects = passport.senders = post.visit->rights().agents;
    post.visit->Engage(hub, launch, std::move(passport));
  } else if (post.deadline && now > *post.deadline) {
    post.vacancy.reset();
    losses_.push_back({post.participant,
                       fmt::format("did not join again in {} s", ToSeconds(options_.grace)), true});
  }
}

Gate::Visits::iterator Gate::End(Visits::iterator visit, const std::string& fate, bool is_final) {
  const Visit& ending = *visit->second;
  if (const auto post = posts_.find(ending.name());
      post != posts_.end() && post->second.visit == &ending) {
    if (ending.is_engaged()) losses_.push_back({post->second.participant, fate, is_final});
    post->second.visit = nullptr;
  }
  return visits_.erase(visit);
}

}  // namespace tandem::remote
