#pragma once

#include <array>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/bdi/failure.h"
#include "agents/runtime/task.h"
#include "scenarios/soccer/body/sight.h"

namespace soccer {

/// One player's end of RoboCup's protocol. It keeps only the latest of what it is sent, and knows
/// that a command has run when the server's counter for it has grown.
class Body {
 public:
  /// Asks to join the team.
  Body(std::unique_ptr<Link> link, Viewpoint viewpoint);
  ~Body();
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;

  /// Takes in all of the next cycle's messages, and waits for them if `expects_them`.
  /// @throws std::runtime_error if the server refuses it, or falls silent.
  void Listen(bool expects_them);
  /// Sends this cycle's commands, and says that it has no more.
  void Answer();

  /// Waits for the body's turn, and then for the server to count the action.
  tandem::Task<tandem::Outcome> Do(tandem::Term action);

  [[nodiscard]] std::vector<tandem::Term> Percepts() const;
  /// Whether the server has begun to send it cycles.
  [[nodiscard]] bool is_seated() const { return !feelings_.empty(); }
  [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
  [[nodiscard]] int cycle() const { return cycle_; }
  [[nodiscard]] const std::string& mode() const { return mode_; }
  /// Of the left side, and of the right.
  [[nodiscard]] const std::array<int, 2>& goals() const { return goals_; }
  /// Cycles that went by before it had answered the one before.
  [[nodiscard]] int cycles_missed() const { return cycles_missed_; }

 private:
  struct Order {
    std::string counter;
    std::string command;
    std::optional<double> count_when_sent;
    int cycles_waited = 0;
    std::optional<bool> has_run;
  };

  void Read(const std::string& message);
  void Feel(const Expression& sense);
  void Hear(const Expression& heard);
  void Judge();
  [[nodiscard]] bool HasWholeCycle() const;

  std::unique_ptr<Link> link_;
  Viewpoint viewpoint_;
  int number_ = 0;
  bool is_synchronous_ = false;  // Whether the server waits for each answer.
  bool sees_each_cycle_ = false;

  int cycle_ = 0;
  std::string mode_;
  std::array<int, 2> goals_{};
  std::vector<tandem::Term> sights_;
  std::vector<tandem::Term> feelings_;
  std::vector<tandem::Term> sounds_;
  std::map<std::string, double, std::less<>> counters_;

  // What has come since it last answered.
  int cycles_felt_ = 0;
  bool has_seen_ = false;
  bool must_answer_ = false;
  int cycles_missed_ = 0;

  std::list<std::shared_ptr<Order>> orders_;
};

}  // namespace soccer
