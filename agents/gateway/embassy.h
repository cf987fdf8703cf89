#pragma once

#include <set>
#include <string>

#include "agents/gateway/gateway.pb.h"
#include "agents/platform/agent_host.h"

namespace tandem::gateway {

/// A gateway, as the hub sees it: each peer has an agent here that stands for it. What the listed
/// agents write to one is sent on, and what any other does goes back.
class Embassy : public Participant {
 public:
  /// How often it looks for what has come from outside.
  static constexpr Duration kPollPeriod = std::chrono::milliseconds(10);

  /// @param name Its own in the run, under which it warns.
  Embassy(HubLink& link, std::string name, Setup setup);

  void TakeTurn(Time now, std::vector<Parcel> mail) final;
  [[nodiscard]] wire::Yield Status() const final;

 protected:
  /// Hands `message` to the network. It may throw `LogicError`, if the content cannot be written.
  virtual void Forward(const Setup::Peer& peer, const Message& message) = 0;
  /// Takes in what has come from the network. Never blocks.
  virtual void Poll() = 0;

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] Scheduler& scheduler() { return host_.scheduler(); }
  /// Null unless a peer has that identity, in any case, and its agent has not been killed.
  [[nodiscard]] Agent* FindProxy(const std::string& identity);
  [[nodiscard]] bool Serves(const std::string& local) const;

  /// Tells the sender of `message` that `peer` will never read it.
  void Return(const std::string& peer, const Message& message, std::string_view reason);
  /// To standard error, under the name of `peer`, or the gateway's if that agent has been killed.
  void Warn(const std::string& peer, const std::string& line);
  /// The same, under the gateway's name.
  void Warn(const std::string& line);
  /// The same, for what an outsider could cause without end.
  void WarnOnce(const std::string& line);

 private:
  Task<> Represent(const Setup::Peer& peer, Behaviour& self);

  std::string name_;
  Setup setup_;
  AgentHost host_;
  std::set<std::string> warned_;
  Time now_{};
};

/// The `main` of a gateway whose class is `Kind`.
template <std::derived_from<Embassy> Kind>
int GatewayMain(std::span<char*> arguments) {
  return ParticipantMain(arguments, [arguments](HubLink& link) {
    Setup setup;
    if (!setup.ParseFromString(link.setup())) throw std::runtime_error("its setup is damaged");
    return std::make_unique<Kind>(link, arguments[1], std::move(setup));
  });
}

}  // namespace tandem::gateway
