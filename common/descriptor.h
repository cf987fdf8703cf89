#pragma once

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include <poll.h>
#include <unistd.h>

namespace tandem {

/// Owns a file descriptor, or nothing.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes what a system call returned. If that is negative, it owns nothing.
  explicit Descriptor(int number) : number_(number) {}
  /// @throws std::system_error, with `errno` and the words `failure`, if `number` is negative.
  Descriptor(int number, const std::string& failure) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), failure);
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (*this) close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] pollfd readable() const { return {number_, POLLIN}; }

 private:
  int number_ = -1;
};

}  // namespace tandem
