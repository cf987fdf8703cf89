#pragma once

#include <chrono>
#include <initializer_list>
#include <string>
#include <utility>

#include <poll.h>

namespace tandem::robot {

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Takes what a system call returned.
  /// @throws std::system_error, with `errno` and the words `failure`, if that is negative.
  Descriptor(int number, const std::string& failure);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] pollfd readable() const { return {number_, POLLIN}; }

 private:
  int number_;
};

/// A descriptor that is readable from when any thread rings until somebody answers.
class Bell {
 public:
  Bell();

  void Ring();
  /// Returns whether it had been rung.
  bool Answer();

  [[nodiscard]] pollfd readable() const { return event_.readable(); }

 private:
  Descriptor event_;
};

/// Sleeps until one of `events` happens, or for `timeout` at most.
void WaitForAny(std::initializer_list<pollfd> events, std::chrono::milliseconds timeout);

}  // namespace tandem::robot
