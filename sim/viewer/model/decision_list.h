#pragma once

#include <string>
#include <variant>
#include <vector>

#include "sim/viewer/model/recent.h"

namespace tandem::viewer {

/// An agent's latest events and failures that match a filter, each with its reasons.
class DecisionList {
 public:
  enum class Outcome : std::uint8_t { kPlanChosen, kNoRelevantPlan, kNoApplicablePlan, kFailure };

  struct Row {
    std::uint64_t number;  ///< Of its observation.
    Time time;
    std::string title;    ///< The event, or the goal that failed.
    std::string summary;  ///< What came of it, in a few words.
    Outcome outcome;
    std::variant<observed::Event, observed::Failure> reasons;
  };

  /// @param ignored Whether to list the changes of belief that no plan is written for.
  void Update(const Session& session, const std::string& agent, const std::string& filter,
              bool ignored);

  /// The latest first.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

 private:
  Recent<observed::Event> events_{1000};
  Recent<observed::Failure> failures_{100};
  std::string filter_;
  bool ignored_ = false;
  std::vector<Row> rows_;
};

}  // namespace tandem::viewer
