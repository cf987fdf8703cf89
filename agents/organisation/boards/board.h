#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "agents/artifacts/workspaces.h"
#include "agents/organisation/specification.h"

namespace tandem::organisation {

/// Something that an agent is obliged, or permitted, to bring about.
struct Duty {
  std::string agent;
  Term aim;
  Term condition;  ///< What keeps it alive, for plans to read.
  Term norm;       ///< The annotation that says where it comes from.
  Duration time_limit = kForever;
  bool is_binding = true;
};

/// `norm(Name, [["M", mission], ...])`, with the values of the norm's variables.
[[nodiscard]] Term NormOf(const std::string& name,
                          std::initializer_list<std::pair<const char*, std::string>> values);

/// What the organisation's artifacts have in common: an owner, rules, and duties with deadlines.
/// A board keeps its state in C++, and makes its properties agree with that after each change.
class Board : public Artifact {
 public:
  using DutyKey = std::pair<std::string, Term>;  ///< The agent and the aim.
  struct OpenDuty {
    Duty duty;
    Term property;
    Time deadline = kNever;
    bool has_lapsed = false;  ///< It is kept, so that it is not made anew.
    Subscription timer;
  };

  [[nodiscard]] const std::map<DutyKey, OpenDuty>& duties() const { return duties_; }
  [[nodiscard]] artifacts::Site& site() const { return artifacts::Workspaces::SiteOf(*this); }

  /// The name of the organisation's own board, which lists the others. Empty if there is none.
  [[nodiscard]] const std::string& registry() const { return registry_; }

  /// Brings its properties and duties up to date.
  virtual void Refresh() = 0;
  Outcome Destroy();

 protected:
  enum class Standing : std::uint8_t { kOpen, kFulfilled, kVoid };

  Board();

  [[nodiscard]] const Specification& specification() const { return *specification_; }
  [[nodiscard]] const std::shared_ptr<Specification>& shared_specification() const {
    return specification_;
  }
  void set_specification(std::shared_ptr<Specification> whole) {
    specification_ = std::move(whole);
  }
  /// @throws InputError or std::system_error.
  void LoadSpecification(const std::string& file);

  /// The board of that name in this workspace, or null.
  template <class Kind>
  [[nodiscard]] Kind* Neighbour(const std::string& name) const {
    const artifacts::Site* other = site().workspace.Find(name);
    return other != nullptr ? dynamic_cast<Kind*>(other->artifact.get()) : nullptr;
  }
  /// Puts a new one there, of this one's organisation. Its properties come with its `Refresh`.
  template <class Kind>
  Kind& AddNeighbour(const std::string& name) {
    auto made = std::make_unique<Kind>();
    Kind& board = *made;
    static_cast<Board&>(board).specification_ = specification_;
    static_cast<Board&>(board).registry_ = registry_;
    site().all.Place(site().workspace, name, Kind::kClass, std::move(made));
    return board;
  }
  void set_registry(std::string name) { registry_ = std::move(name); }

  /// What comes of an operation that would break a rule, as in `role_cardinality(R, G, N, Max)`:
  /// a failure, unless the specification lets it through. Ask before anything is changed.
  Outcome Breach(const Term& rule, const std::string& explanation);
  Outcome RequireOwner(const std::string& what) const;

  /// Makes these, and its duties, its only properties.
  void Show(std::set<Term> wanted);
  /// Does nothing if that agent has that aim already.
  void Impose(Duty duty);
  /// Ends each duty that no longer stands.
  void Review(const std::function<Standing(const Duty&)>& standing_of);
  /// Those that have lapsed, and that it picks, may be imposed again.
  void ForgetLapses(const std::function<bool(const Duty&)>& picks);

  void OnDispose() final;
  /// Takes it out of whatever its neighbours keep of it.
  virtual void Withdraw() {}
  /// Does what `admCommand` asks, if it knows the command.
  virtual std::optional<Outcome> Administer(const Term& /*command*/) { return std::nullopt; }

 private:
  Outcome SetOwner(const std::string& agent);
  Outcome RunCommand(const std::string& text);
  void Debug(const Term& /*kind*/) {}  // The viewer shows every board.
  Task<> AwaitDeadline(DutyKey key, Duration left);

  std::shared_ptr<Specification> specification_;
  std::string registry_;
  std::string owner_;
  std::map<DutyKey, OpenDuty> duties_;
  std::vector<Term> fulfilled_;  // Told of once the properties are whole again.
};

inline constexpr const char* kOrganisationClass = "ora4mas.nopl.OrgBoard";

/// Under their names in Moise.
void AddBoards(ArtifactClasses& classes);

}  // namespace tandem::organisation
