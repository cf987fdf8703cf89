#include "agents/observation/diagnosis.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/observation/wording.h"

namespace tandem {
namespace {

using Kind = Diagnosis::Verdict::Kind;
using observed::Wait;

// Longer chains are not followed, so that a huge society cannot exhaust the stack.
constexpr std::size_t kLongestChain = 1000;

// An agent, among the others that it waits for.
struct Node {
  bool working = false;
  bool waiting = false;
  bool visited = false;
  std::map<std::string, std::string> awaited;  // For each other agent: what is wanted of it.
  std::set<std::string> charges;               // What it does that keeps others waiting.
  std::vector<std::string> dead_ends;          // What it waits for that no agent can bring about.
};

bool EndsByItself(const Wait& wait) {
  return wait.text().empty() || wait.kind() == Wait::TIME || wait.kind() == Wait::SERVICE ||
         wait.kind() == Wait::BEHAVIOUR;
}

class Inquiry {
 public:
  Inquiry(const Board& board, const std::string& halted)
      : board_(board), hindrances_(board.All<observed::Hindrance>()) {
    for (const std::string& agent : board.Agents()) nodes_[agent].working = agent == halted;
  }

  Diagnosis Run() {
    for (const std::string& agent : board_.Agents()) Hear(agent);
    for (const auto& [agent, node] : nodes_) {
      if (node.working) diagnosis_.working.push_back(agent);
    }
    AddStrays();
    for (const auto& [agent, node] : nodes_) {
      if (node.waiting) Follow(agent);
    }
    AddNotes();
    std::ranges::stable_sort(diagnosis_.verdicts, {}, &Diagnosis::Verdict::kind);
    return std::move(diagnosis_);
  }

 private:
  void Hear(const std::string& agent) {
    const observed::Mind mind = board_.Find<observed::Mind>(agent)->payload;
    if (!mind.pending_goals().empty()) nodes_[agent].working = true;
    for (const observed::Intention& intention : IntentionsOf(board_, agent)) {
      const observed::Frame& top = intention.frames(0);
      if (EndsByItself(intention.wait())) nodes_[agent].working = true;
      AddWait(agent, top.goal() + " at " + Describe(top.site()), intention.wait(), top.site());
    }
    for (const observed::Mind::Behaviour& behaviour : mind.behaviours()) {
      const Wait::Kind kind = behaviour.wait().kind();
      if (kind == Wait::AGENT || kind == Wait::CLAIM)
        AddWait(agent, behaviour.name(), behaviour.wait(), {});
    }
  }

  void AddWait(const std::string& agent, const std::string& waiter, const Wait& wait,
               const observed::Site& site) {
    diagnosis_.waits.push_back(
        {agent, waiter + (wait.text().empty() ? " is " : " ") + Describe(wait), {}, site});
    if (EndsByItself(wait)) return;
    nodes_[agent].waiting = true;
    bool explained = false;
    if (wait.kind() == Wait::CLAIM) explained = BlameHolder(agent, wait.subject());
    if (wait.kind() == Wait::AGENT)
      explained = Blame(agent, wait.subject(), "has not answered " + agent);
    for (const Wait::Need& need : wait.needs()) {
      diagnosis_.waits.back().reasons.push_back(agent + ' ' + Describe(need));
      explained = Explain(agent, need) || explained;
    }
    if (!explained) nodes_[agent].dead_ends.push_back(wait.text());
  }

  // Each of these says whether it has found somebody to blame.
  bool Explain(const std::string& agent, const Wait::Need& need) {
    bool explained = false;
    for (const auto& hindrance : hindrances_) {
      if (need.in_the_way() || hindrance->functor() != need.functor() ||
          std::ranges::count(hindrance->victims(), agent) == 0 || hindrance->culprit().empty()) {
        continue;
      }
      explained_.insert(hindrance.key);
      diagnosis_.waits.back().reasons.push_back(hindrance->text());
      AddVerdict(Kind::kRoot, {hindrance->culprit()}, hindrance->text() + '.');
      explained = true;
    }
    for (const std::string& supplier : need.suppliers()) {
      if (board_.Find<observed::Claim>(supplier)) {
        explained = BlameHolder(agent, supplier) || explained;
      } else if (need.functor() == "presence") {
        explained = Blame(agent, supplier, "shows " + StatusOf(board_, supplier)) || explained;
      } else {
        const std::string charge = need.in_the_way() ? "has not taken back " : "has not sent ";
        explained = Blame(agent, supplier, charge + need.literal()) || explained;
      }
    }
    return explained;
  }

  bool BlameHolder(const std::string& agent, const std::string& zone) {
    const auto claim = board_.Find<observed::Claim>(zone);
    if (!claim || (*claim)->holder().empty()) return false;
    return Blame(agent, (*claim)->holder(),
                 (*claim)->releasing() ? "has released " + zone + " with its arm still inside"
                                       : "holds the claim on " + zone);
  }

  bool Blame(const std::string& agent, const std::string& other, const std::string& charge) {
    if (!nodes_.contains(other)) {
      diagnosis_.waits.back().reasons.push_back(other + " is not in the run");
      AddVerdict(Kind::kRoot, {other},
                 fmt::format("{} waits for {}, which is not in the run.", agent, other));
      return true;
    }
    diagnosis_.waits.back().reasons.push_back(other + ' ' + charge);
    nodes_[agent].awaited.try_emplace(other, charge);
    nodes_[other].charges.insert(charge);
    return true;
  }

  void Follow(const std::string& agent) {
    if (const auto again = std::ranges::find(path_, agent); again != path_.end()) {
      return AddCycle({again, path_.end()});
    }
    Node& node = nodes_[agent];
    if (node.working || path_.size() == kLongestChain || std::exchange(node.visited, true)) return;
    if (!node.waiting || !node.dead_ends.empty()) AddRoot(agent, node);
    path_.push_back(agent);
    for (const auto& [other, charge] : node.awaited) Follow(other);
    path_.pop_back();
  }

  void AddCycle(const std::vector<std::string>& ring) {
    std::vector<std::string> links;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const std::string& next = ring[(i + 1) % ring.size()];
      links.push_back(
          fmt::format("{} waits for {}, which {}", ring[i], next, nodes_[ring[i]].awaited[next]));
    }
    AddVerdict(Kind::kCycle, ring, fmt::format("{}.", fmt::join(links, "; ")));
  }

  void AddRoot(const std::string& agent, const Node& node) {
    std::string text = agent + ' ';
    if (!node.charges.empty()) text += fmt::format("{}, and ", fmt::join(node.charges, ", "));
    text += node.waiting ? fmt::format("waits for {}, which no agent is working on.",
                                       fmt::join(node.dead_ends, " and "))
                         : "has no goal left that could change that.";
    // While any agent works, what no agent is known to supply may yet come.
    const bool may_come = node.waiting && !diagnosis_.working.empty();
    AddVerdict(may_come ? Kind::kNote : Kind::kRoot, {agent}, text + LastFailureOf(agent));
    told_of_failure_.insert(agent);
  }

  // Nobody can be blamed for these, and nobody will notice them.
  void AddStrays() {
    for (const auto& hindrance : hindrances_) {
      if (!hindrance->victims().empty() || !hindrance->culprit().empty()) continue;
      explained_.insert(hindrance.key);
      AddVerdict(Kind::kRoot, {}, hindrance->text() + '.');
    }
  }

  // What no wait leads to may still be the cause.
  void AddNotes() {
    for (const auto& hindrance : hindrances_) {
      if (!explained_.contains(hindrance.key)) AddVerdict(Kind::kNote, {}, hindrance->text() + '.');
    }
    for (const auto& [agent, node] : nodes_) {
      if (node.working || node.waiting || told_of_failure_.contains(agent)) continue;
      const std::string failure = LastFailureOf(agent);
      if (!failure.empty()) AddVerdict(Kind::kNote, {agent}, agent + " has no goal." + failure);
    }
  }

  [[nodiscard]] std::string LastFailureOf(const std::string& agent) const {
    const auto failure = board_.Find<observed::Failure>(agent);
    if (!failure) return "";
    return fmt::format(" At {}, {}.", Describe(Time((*failure)->time())),
                       Describe(failure->payload));
  }

  void AddVerdict(Kind kind, std::vector<std::string> agents, std::string text) {
    if (said_.insert(text).second)
      diagnosis_.verdicts.push_back({kind, std::move(agents), std::move(text)});
  }

  const Board& board_;
  std::vector<Observed<observed::Hindrance>> hindrances_;
  std::map<std::string, Node> nodes_;
  std::vector<std::string> path_;
  std::set<std::string> explained_;  // Keys of hindrances.
  std::set<std::string> told_of_failure_;
  std::set<std::string> said_;
  Diagnosis diagnosis_;
};

}  // namespace

Diagnosis Diagnose(const Board& board, const std::string& halted) {
  return Inquiry(board, halted).Run();
}

std::string_view NameOf(Kind kind) {
  constexpr std::array<std::string_view, 3> kNames = {"Cycle", "Root", "Note"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<std::string> Describe(const Diagnosis& diagnosis) {
  std::vector<std::string> lines;
  for (const Diagnosis::Wait& wait : diagnosis.waits) {
    lines.push_back(fmt::format("  {}: {}", wait.agent, wait.text));
    for (const std::string& reason : wait.reasons) lines.push_back("    " + reason);
  }
  for (const Diagnosis::Verdict& verdict : diagnosis.verdicts) {
    lines.push_back(fmt::format("  {}: {}", NameOf(verdict.kind), verdict.text));
  }
  if (diagnosis.waits.empty()) lines.insert(lines.begin(), "  No agent has a goal.");
  return lines;
}

}  // namespace tandem
