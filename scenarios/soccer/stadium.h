#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "agents/environment/environment.h"
#include "agents/environment/sketch.h"
#include "scenarios/soccer/body/body.h"
#include "scenarios/soccer/pitch/pitch.h"

namespace soccer {

/// Gives each agent a body, on the built-in pitch or on a server. Its team is its name less any
/// digits at the end. A cycle takes 100 ms of the run's time, which waits for a server.
class Stadium : public tandem::Environment {
 public:
  [[nodiscard]] const tandem::Sketch* sketch() const override { return &sketch_; }

 protected:
  /// Takes `server("HOST:PORT")` and `landmarks(true)`.
  void Start(std::span<const tandem::Term> settings) override;

  /// On the built-in pitch, between its motion and its report of that.
  virtual void Arrange(Pitch& /*pitch*/) {}
  /// Once the bodies have their percepts. Says whether to go on.
  virtual bool Conduct(const Body& witness) = 0;

  /// The value in `name(Value)` among the settings, or `usual`, whose kind it must have.
  [[nodiscard]] tandem::Term Setting(std::string_view name, const tandem::Term& usual) const;
  [[nodiscard]] bool is_built_in() const { return pitch_.has_value(); }
  /// As in "red 2, blue 0".
  [[nodiscard]] std::string DescribeScore(const Body& witness) const;
  [[nodiscard]] std::string TeamOn(bool left) const;
  [[nodiscard]] int CyclesMissed() const;
  void set_caption(std::string caption) { sketch_.caption = std::move(caption); }

 private:
  void OnJoin(const std::string& agent) override;
  void OnLeave(const std::string& agent) override { bodies_.erase(agent); }
  tandem::Task<tandem::Outcome> Act(std::string agent, tandem::Term action) override;
  tandem::Task<> Run() override;
  void Listen();
  [[nodiscard]] const Body* Witness() const;

  std::vector<tandem::Term> settings_;
  std::string server_;
  std::optional<Pitch> pitch_;
  std::map<std::string, Body> bodies_;
  std::vector<std::string> entrants_;  // In the order that they came.
  std::string fault_;
  tandem::Sketch sketch_;
};

}  // namespace soccer
