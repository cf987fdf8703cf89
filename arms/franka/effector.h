#pragma once

#include <memory>

#include "arms/franka/library.h"

namespace tandem::arms::franka {

/// The pump or the Hand, seen as one kind of thing. Calls block, and may throw `Error`.
class Effector {
 public:
  struct Reading {
    bool holding = false;
    bool in_the_way = false;  ///< Whether empty fingers must open before they can go round a piece.
  };

  virtual ~Effector() = default;

  /// Waits for the next state.
  virtual Reading Read() = 0;
  /// If it catches nothing, it leaves the tool ready for another try.
  virtual Reading Grip() = 0;
  virtual Reading Release() = 0;
};

/// Contacts the tool that `settings` names, which must not be none. Nothing moves or lets go.
[[nodiscard]] std::unique_ptr<Effector> ConnectEffector(Library& library, const Settings& settings);

}  // namespace tandem::arms::franka
