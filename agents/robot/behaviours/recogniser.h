#pragma once

#include <memory>
#include <vector>

#include "agents/platform/call_client.h"
#include "agents/robot/cell/setup.h"
#include "agents/robot/extensions.h"

namespace tandem::robot {

/// An agent's detector, whether that is built in, in a library or in Python, and the shapes that it
/// knows. The belief `outline(Name, [[X, Y], ...])` teaches it another.
class Recogniser {
 public:
  /// `agent` and `calls` must outlive it.
  Recogniser(Agent& agent, CallClient& calls, const AgentSetup& setup);

  /// Every piece has its colour. `frame` must outlive the task.
  Task<vision::Findings> Detect(const vision::Frame& frame, vision::Search search);

  [[nodiscard]] const std::vector<vision::Shape>& shapes() const { return shapes_; }

 private:
  void Learn(const Term& outline);
  Task<vision::Findings> AskScript(const vision::Frame& frame, const vision::Search& search);

  Agent& agent_;
  CallClient& calls_;
  std::vector<vision::Shape> shapes_ = vision::BuiltInShapes();
  MakeDetector make_;  // Empty for one in Python.
  std::unique_ptr<vision::Detector> detector_;
  Subscription lessons_;
};

}  // namespace tandem::robot
