// The functional specification: schemes, their goals and their missions.

#include <fmt/format.h>

#include "agents/organisation/xml/element.h"

namespace tandem::organisation {
namespace {

constexpr std::size_t kMostGoals = 2000;

class SchemeReader {
 public:
  SchemeSpec Read(const Element& element) && {
    for (const Element& policy : element.All("notification-policy")) {
      policy.Fail("Tandem does not run notification policies yet",
                  "take it out, and let plans answer goalFailed and oblUnfulfilled");
    }
    element.Allow({"id", "monitoring-scheme"}, {"goal", "mission"});
    scheme_ = {.name = element.Required("id"),
               .properties = element.ReadProperties(),
               .position = element.position()};
    const std::optional<Element> root = element.AtMostOne("goal");
    if (!root) element.Fail("the scheme " + scheme_.name + " has no goal");
    ReadGoal(*root, std::nullopt);
    for (Index goal = 0; goal < elements_.size(); ++goal) FindNeeds(goal);
    RefuseCycles();
    for (const Element& mission : element.All("mission")) ReadMission(mission);
    for (const Element& mission : element.All("mission")) {
      for (const Element& preferred : mission.All("preferred")) ReadPreferred(mission, preferred);
    }
    for (Index goal = 0; goal < elements_.size(); ++goal) {
      if (!in_missions_.contains(goal)) scheme_.goals[goal].doers = 0;
    }
    return std::move(scheme_);
  }

 private:
  using Index = GoalSpec::Index;

  Index ReadGoal(const Element& element, std::optional<Index> parent) {
    element.Allow({"id", "min", "ds", "type", "ttf", "location"},
                  {"argument", "depends-on", "plan"});
    GoalSpec goal{.name = element.Required("id"),
                  .description = element.Optional("ds"),
                  .location = element.Optional("location"),
                  .time_limit = element.Limit("ttf"),
                  .parent = parent,
                  .position = element.position()};
    const std::string type = element.OneOf("type", {"performance", "achievement", "maintenance"});
    if (type == "maintenance") goal.type = GoalSpec::Type::kMaintenance;
    if (type == "achievement")
      std::tie(goal.type, goal.doers) = std::pair(GoalSpec::Type::kAchievement, 1);
    if (element.Optional("min") != "all" && element.Count("min")) goal.doers = element.Count("min");
    for (const Element& argument : element.All("argument")) {
      argument.Allow({"id", "value"});
      goal.arguments.emplace_back(argument.Required("id"), argument.Optional("value"));
    }

    const Index index = elements_.size();
    if (index == kMostGoals) element.Fail(fmt::format("a scheme has at most {} goals", kMostGoals));
    if (!indices_.emplace(goal.name, index).second) {
      element.Fail("the scheme already has a goal " + goal.name);
    }
    elements_.push_back(element);
    scheme_.goals.push_back(std::move(goal));
    if (const auto plan = element.AtMostOne("plan")) ReadPlan(*plan, index);
    return index;
  }

  void ReadPlan(const Element& plan, Index goal) {
    plan.Allow({"operator", "success-rate"}, {"goal"});
    static_cast<void>(plan.Required("operator"));
    scheme_.goals[goal].plan = plan.OneOf("operator", {"sequence", "choice", "parallel"});
    if (plan.All("goal").empty()) plan.Fail("this plan has no goal");
    for (const Element& each : plan.All("goal")) {
      const Index subgoal = ReadGoal(each, goal);
      scheme_.goals[goal].subgoals.push_back(subgoal);
    }
  }

  [[nodiscard]] Index KnownGoal(const Element& element, const char* attribute) const {
    const std::string name = element.Required(attribute);
    if (indices_.contains(name)) return indices_.at(name);
    element.Fail("the scheme has no goal " + name, Suggest(name, NamesOf(scheme_.goals)));
  }

  void FindNeeds(Index index) {
    GoalSpec& goal = scheme_.goals[index];
    for (const Element& dependence : elements_[index].All("depends-on")) {
      dependence.Allow({"goal"});
      goal.needs.push_back(KnownGoal(dependence, "goal"));
    }
    if (goal.plan == "sequence") goal.needs.push_back(goal.subgoals.back());
    if (goal.plan == "parallel") std::ranges::copy(goal.subgoals, back_inserter(goal.needs));
    if (!goal.plan.empty()) return;
    // A leaf waits for the step before it, in the nearest sequence that has one.
    for (Index inner = index; scheme_.goals[inner].parent; inner = *scheme_.goals[inner].parent) {
      const GoalSpec& outer = scheme_.goals[*scheme_.goals[inner].parent];
      const auto place = std::ranges::find(outer.subgoals, inner);
      if (outer.plan == "sequence" && place != outer.subgoals.begin()) {
        return goal.needs.push_back(place[-1]);
      }
    }
  }

  // It plays the scheme through. A goal that never comes up is waiting for itself.
  void RefuseCycles() const {
    std::vector<bool> over(scheme_.goals.size());
    const auto is_over = [&](Index goal) { return over[goal]; };
    for (bool has_moved = true; std::exchange(has_moved, false);) {
      for (Index index = 0; index < over.size(); ++index) {
        const GoalSpec& goal = scheme_.goals[index];
        if (over[index] || !std::ranges::all_of(goal.needs, is_over)) continue;
        over[index] = goal.plan != "choice" || std::ranges::any_of(goal.subgoals, is_over);
        has_moved |= over[index];
      }
    }
    for (Index index = 0; index < over.size(); ++index) {
      for (const Element& dependence : elements_[index].All("depends-on")) {
        if (over[KnownGoal(dependence, "goal")]) continue;
        dependence.Fail(fmt::format("{} can never begin, as {} waits in a circle",
                                    scheme_.goals[index].name, dependence.Required("goal")));
      }
    }
  }

  void ReadMission(const Element& element) {
    element.Allow({"id", "min", "max"}, {"goal", "preferred"});
    MissionSpec mission{.name = element.Required("id"), .position = element.position()};
    if (FindNamed(scheme_.missions, mission.name) != nullptr) {
      element.Fail("the scheme already has a mission " + mission.name);
    }
    element.Read(mission.players);
    for (const Element& goal : element.All("goal")) {
      goal.Allow({"id"});
      mission.goals.push_back(KnownGoal(goal, "id"));
      in_missions_.insert(mission.goals.back());
    }
    scheme_.missions.push_back(std::move(mission));
  }

  void ReadPreferred(const Element& mission, const Element& preferred) {
    preferred.Allow({"mission"});
    const std::string name = preferred.Required("mission");
    if (FindNamed(scheme_.missions, name) == nullptr) {
      preferred.Fail("the scheme has no mission " + name, Suggest(name, NamesOf(scheme_.missions)));
    }
    FindNamed(scheme_.missions, mission.Required("id"))->preferred.push_back(name);
  }

  SchemeSpec scheme_;
  std::vector<Element> elements_;  // Of each goal.
  std::map<std::string, Index> indices_;
  std::set<Index> in_missions_;
};

}  // namespace

void ReadSchemes(const Element& functions, Specification& whole) {
  functions.Allow({}, {"scheme"});
  for (const Element& element : functions.All("scheme")) {
    SchemeSpec scheme = SchemeReader().Read(element);
    if (FindNamed(whole.schemes, scheme.name) != nullptr) {
      element.Fail("there is already a scheme " + scheme.name);
    }
    whole.schemes.push_back(std::move(scheme));
  }
}

}  // namespace tandem::organisation
