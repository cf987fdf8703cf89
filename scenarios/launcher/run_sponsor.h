#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/agentspeak/diagnostic.h"
#include "agents/platform/director.h"
#include "agents/remote/gate.h"
#include "agents/robot/cell/setup.h"
#include "scenarios/launcher/child_process.h"
#include "scenarios/launcher/console.h"
#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/keyboard.h"
#include "scenarios/launcher/run_options.h"
#include "scenarios/launcher/scenario.h"
#include "sim/recording/recorder.h"

namespace tandem::launcher {

/// What a run was started from.
struct Origin {
  std::string name;
  std::vector<std::string> overrides;
  std::vector<SourceFile> files;  ///< Its scenario or project, and plans that no agent starts with.
  std::vector<robot::AgentSetup> agents;
  std::optional<std::vector<std::filesystem::path>> source_path;  ///< None for a scenario.
};

/// The launcher's side of being watched: the director, the recording, the window, and the gate
/// to other machines.
class RunSponsor final : private Sponsor {
 public:
  /// Make it before any thread, as `SignalWatch` asks. `console` must outlive it.
  /// @param scenario If there is one, it says who may join from other machines.
  /// @throws std::runtime_error for a bad breakpoint, a file that cannot be recorded to, or an
  ///     address that cannot be listened at.
  RunSponsor(Origin origin, RunOptions options, const Installation& installation, Console& console,
             const Scenario* scenario = nullptr);

  [[nodiscard]] Director& director() { return *director_; }
  [[nodiscard]] SignalWatch& signals() { return signals_; }
  /// Of a run that listens.
  [[nodiscard]] remote::Gate& gate() { return *gate_; }
  /// As it was started, but with any plans that have since been reloaded.
  [[nodiscard]] const robot::AgentSetup& SetupOf(const std::string& agent) const;
  /// What causes the faults that the user asks for. Without one, they are refused.
  void set_saboteur(std::function<void(const observed::Fault&)> saboteur) {
    saboteur_ = std::move(saboteur);
  }

  /// Tells observers how the run ended, and finishes the recording. If the window is to stay, this
  /// blocks until the user closes it.
  void End(const std::string& summary);

 private:
  [[nodiscard]] bool ShouldStay() const;
  void GiveUpRecording();
  void OpenGate(const Scenario* scenario);

  void Introduce(Publisher& publisher) override;
  observed::Breakpoint ReadBreakpoint(const std::string& text) override;
  std::vector<observed::Edit> RereadPlans(const std::string& agent) override;
  std::vector<observed::Edit> Accompany(const observed::Edit& edit) override;
  void Strike(const observed::Fault& fault) override;
  bool Record(std::span<const Observation> observations) override;
  void OnUnattendedStop(const std::string& why) override;
  bool IsOpeningWindow() override { return window_ && !window_->HasEnded(); }
  void Ask(const std::string& question) override;
  Answer Hear() override { return keyboard_.Poll(); }

  SignalWatch signals_;
  Origin origin_;
  RunOptions options_;
  Console& console_;
  Keyboard keyboard_;
  std::function<void(const observed::Fault&)> saboteur_;
  std::optional<recording::Recorder> recorder_;
  std::optional<Director> director_;
  std::optional<remote::Gate> gate_;
  std::optional<ChildProcess> window_;
};

}  // namespace tandem::launcher
