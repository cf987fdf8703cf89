#pragma once

#include <memory>
#include <vector>

#include "agents/runtime/agent.h"

// Behaviours made of others. Pausing, resuming or killing one does the same to its parts.
namespace tandem {

/// Its parts are behaviours of the same agent, each paused until a derived class starts it.
class Composite : public Behaviour {
 public:
  using Behaviour::Behaviour;

  /// Adds a `Kind(agent(), args...)`, also while this runs. A part that has yet to start already
  /// keeps the mail that it accepts.
  template <std::derived_from<Behaviour> Kind, class... Args>
  std::shared_ptr<Kind> Add(Args&&... args) {
    std::shared_ptr<Kind> part = agent().Add<Kind>(std::forward<Args>(args)...);
    part->Pause();
    parts_.push_back(part);
    return part;
  }

 protected:
  [[nodiscard]] bool has_unstarted() const { return started_ < parts_.size(); }
  [[nodiscard]] std::size_t CountRunning() const;
  [[nodiscard]] std::size_t CountEnded() const { return started_ - CountRunning(); }
  void StartNext() { parts_[started_++]->Resume(); }

 private:
  void OnPause() override;
  void OnResume() override;
  void OnEnd() override;

  std::vector<std::shared_ptr<Behaviour>> parts_;
  std::size_t started_ = 0;
};

/// Runs its parts one after another, and ends with the last.
class Sequential final : public Composite {
 public:
  using Composite::Composite;

 private:
  Task<> Run() override;
};

/// Runs its parts at once. It ends when `enough` of them have, or all, and kills the rest.
class Parallel final : public Composite {
 public:
  static constexpr std::size_t kAll = SIZE_MAX;
  static constexpr std::size_t kAny = 1;

  Parallel(Agent& agent, std::string name, std::size_t enough = kAll)
      : Composite(agent, std::move(name)), enough_(enough) {}

 private:
  Task<> Run() override;

  std::size_t enough_;
};

}  // namespace tandem
