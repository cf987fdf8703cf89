#pragma once

#include <bit>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

// The robot's messages are fields laid end to end, little-endian and unpadded. A field is a number,
// an array, or a matrix or pose of Eigen's, whose column-major order is the robot's too.
namespace tandem::emulator {

static_assert(std::endian::native == std::endian::little);

template <class... Fields>
[[nodiscard]] std::string PackFields(const Fields&... fields) {
  std::string bytes;
  bytes.reserve((sizeof(fields) + ...));
  (bytes.append(reinterpret_cast<const char*>(&fields), sizeof(fields)), ...);
  return bytes;
}

/// Reads `fields` from the start of `bytes`.
/// @throws std::length_error if there are too few.
template <class... Fields>
void UnpackFields(std::string_view bytes, Fields&... fields) {
  if (bytes.size() < (sizeof(fields) + ...)) throw std::length_error("a message is cut short");
  const char* next = bytes.data();
  ((std::memcpy(static_cast<void*>(&fields), next, sizeof(fields)), next += sizeof(fields)), ...);
}

}  // namespace tandem::emulator
