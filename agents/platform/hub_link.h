#pragma once

#include <functional>
#include <map>
#include <string>
#include <thread>

#include "agents/observation/probe.h"
#include "agents/platform/socket.h"
#include "agents/runtime/time.h"

namespace tandem {

/// What a process is to the hub.
class Participant {
 public:
  virtual ~Participant() = default;

  /// Takes one round's mail, and works at the instant `now` until it is quiet.
  virtual void TakeTurn(Time now, std::vector<Parcel> mail) = 0;
  /// Only for the world: lets time pass until then, or until it has sent something.
  virtual void Advance(Time /*until*/) {}
  /// How it stands, after either of those.
  [[nodiscard]] virtual wire::Yield Status() const = 0;
  [[nodiscard]] virtual wire::Statement Close() { return {}; }
  /// Null if it has nothing to show to observers.
  [[nodiscard]] virtual Probe* probe() { return nullptr; }

  // For one that has devices to look after.

  [[nodiscard]] virtual bool minds_silence() const { return false; }
  /// Called often while it waits for the hub, with how long it has waited by the wall clock.
  virtual void NoteSilence(Duration /*silence*/) {}
  /// Is given each order before its probe is.
  virtual void Heed(const observed::Order& /*order*/) {}
};

/// A process's connection to the hub. It carries any number of agents and services.
class HubLink final : public Outbox {
 public:
  /// Waits for the hub's welcome.
  /// @throws std::runtime_error with the reason, if the hub refuses.
  HubLink(const std::string& address, const std::string& participant);

  [[nodiscard]] std::uint64_t seed() const { return welcome_.seed(); }
  [[nodiscard]] const std::string& setup() const { return welcome_.setup(); }

  void Post(const std::string& from, const std::string& to, Parcel parcel) override;
  [[nodiscard]] bool has_posted() const override { return !posted_.empty(); }

  /// Serves the participant that `make` gives until the hub closes. An exception from either is
  /// told to the hub as the cause of a crash. Returns whether there was none.
  bool Serve(const std::function<std::unique_ptr<Participant>()>& make);

  /// For a probe, in the middle of a turn: stops the whole run, and blocks until it goes on.
  void Halt(const observed::Halt& halt);

 private:
  void ServeUntilClosed(Participant& participant);
  // Sends `answer` with all that has been published, and waits for what the hub says next.
  Packet<wire::FromHub> Exchange(Packet<wire::ToHub> answer);
  Packet<wire::FromHub> Listen();
  void Obey(const observed::Order& order);

  Socket socket_;
  wire::Welcome welcome_;
  std::vector<Parcel> posted_;
  std::map<std::string, std::uint64_t> sequences_;
  Participant* participant_ = nullptr;
  Probe* probe_ = nullptr;
  bool closed_ = false;
  std::jthread heart_;
};

/// The `main` of a program that `tandem` starts with the arguments `NAME ADDRESS`.
int ParticipantMain(std::span<char*> arguments,
                    const std::function<std::unique_ptr<Participant>(HubLink&)>& make);

}  // namespace tandem
