#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "agents/runtime/directory.h"
#include "agents/runtime/message.h"
#include "agents/runtime/presence.h"

namespace tandem {

/// Where a line of text goes: what agents print, or what the runtime has to say of them.
enum class Channel : bool { kOutput, kDiagnostic };

using Printer = std::function<void(const std::string& agent, Channel, std::string_view line)>;

/// All that agents know of the world outside their process. Nothing here blocks.
class Transport {
 public:
  virtual void Join(const std::string& agent) = 0;
  virtual void Leave(const std::string& agent) = 0;
  /// Every agent in the run.
  [[nodiscard]] virtual const std::set<std::string>& agents() const = 0;

  /// `receiver` may be one of the message's own.
  virtual void Send(const std::string& receiver, std::unique_ptr<Message> message) = 0;
  /// To the directories of other processes.
  virtual void Send(const Listing& listing) = 0;
  virtual void Send(const PresenceNotice& notice) = 0;
  /// Asks the senders in other processes to wait, or lets them go on.
  virtual void SetCrowded(const std::string& agent, bool crowded) = 0;
  /// Sets a metric of the run's report.
  virtual void Measure(const std::string& agent, const std::string& name, double value) = 0;
  virtual void Print(const std::string& agent, Channel channel, std::string_view line) = 0;

  /// Makes `victim` leave the run, once `grace` has passed.
  virtual void Dismiss(const std::string& agent, const std::string& victim, Duration grace) = 0;
  virtual void SetSuspended(const std::string& agent, const std::string& target,
                            bool suspended) = 0;
  /// Ends the run for every agent, at the wish of one, with the exit status that it asks for.
  virtual void StopRun(const std::string& agent, int status) = 0;

 protected:
  ~Transport() = default;
};

}  // namespace tandem
