#pragma once

#include <array>
#include <list>
#include <ranges>
#include <string>
#include <thread>

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "scenarios/soccer/pitch/pitch.h"

namespace soccer {

/// The built-in pitch on loopback, with rcssserver's transport in `synch_mode`: it answers each
/// player from a fresh port, and plays a cycle when all of them have said `(done)`.
class UdpPitch {
 public:
  explicit UdpPitch(std::size_t players)
      : thread_([this, players](const std::stop_token& stop) { Serve(players, stop); }) {}

  [[nodiscard]] std::string address() const {
    sockaddr_in own{};
    socklen_t size = sizeof own;
    getsockname(door_.number, reinterpret_cast<sockaddr*>(&own), &size);
    return "127.0.0.1:" + std::to_string(ntohs(own.sin_port));
  }

 private:
  struct Socket {
    Socket() {
      const sockaddr_in own{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
      if (bind(number, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0) std::abort();
    }
    ~Socket() { close(number); }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    // Empty once it is told to stop.
    std::string Read(const std::stop_token& stop) {
      for (pollfd ready{number, POLLIN, 0}; poll(&ready, 1, 20) <= 0;) {
        if (stop.stop_requested()) return "";
      }
      std::array<char, 8192> bytes{};
      socklen_t size = sizeof peer;
      recvfrom(number, bytes.data(), bytes.size() - 1, 0, reinterpret_cast<sockaddr*>(&peer),
               &size);
      return bytes.data();
    }

    int number = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sockaddr_in peer{};
  };
  struct Seat {
    Socket socket;
    std::unique_ptr<Link> link;
  };

  void Serve(std::size_t players, const std::stop_token& stop) {
    Pitch pitch(1);
    std::list<Seat> seats;
    while (seats.size() < players) {
      Seat& seat = seats.emplace_back();
      seat.link = pitch.Connect();
      seat.link->Send(door_.Read(stop));
      seat.socket.peer = door_.peer;
    }
    while (!stop.stop_requested()) {
      pitch.Step();
      pitch.Report();
      // The first is last, so that the others' messages are there when it has its own.
      for (Seat& seat : std::views::reverse(seats)) Flush(seat);
      for (Seat& seat : seats) {
        for (std::string command; command != "(done)" && !stop.stop_requested();)
          seat.link->Send(command = seat.socket.Read(stop));
      }
    }
  }

  static void Flush(Seat& seat) {
    while (const auto message = seat.link->Receive({})) {
      sendto(seat.socket.number, message->c_str(), message->size() + 1, 0,
             reinterpret_cast<sockaddr*>(&seat.socket.peer), sizeof seat.socket.peer);
    }
  }

  Socket door_;
  std::jthread thread_;
};

}  // namespace soccer
