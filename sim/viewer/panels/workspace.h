#pragma once

#include <memory>
#include <string>

#include "sim/viewer/panels/artifact_panel.h"
#include "sim/viewer/panels/belief_panel.h"
#include "sim/viewer/panels/camera_panel.h"
#include "sim/viewer/panels/cell_panel.h"
#include "sim/viewer/panels/message_panel.h"
#include "sim/viewer/panels/output_panel.h"
#include "sim/viewer/panels/plan_panel.h"
#include "sim/viewer/panels/prompt.h"
#include "sim/viewer/panels/survey_panel.h"
#include "sim/viewer/panels/timeline_panel.h"
#include "sim/viewer/panels/toolbar.h"
#include "sim/viewer/panels/why_panel.h"

namespace tandem::viewer {

/// Lays the panels out: the run on the left, one agent on the right, and a bar above and below.
class Workspace {
 public:
  explicit Workspace(bool smooth) : smooth_(smooth) {}

  void Draw(Desk& desk);

 private:
  void Orient(Desk& desk);
  void FollowHalt(Desk& desk);
  void DrawRunSide(Desk& desk);
  void DrawCellAndCameras(Desk& desk);
  void DrawAgentSide(Desk& desk);
  void DrawSplitter(float width, float height);

  bool smooth_;
  float share_of_run_ = 0.65F;  // Of the width.
  std::string halt_;            // The last that was followed, packed.
  bool has_world_ = false;
  bool has_artifacts_ = false;
  bool has_organisation_ = false;
  bool lost_first_tab_ = false;
  SurveyPanel survey_{smooth_};
  Toolbar toolbar_;
  std::unique_ptr<CellPanel> cell_;  // These two are null in a run with no cell.
  std::unique_ptr<CameraPanel> cameras_;
  ArtifactPanel artifacts_;
  MessagePanel messages_;
  OutputPanel output_;
  TimelinePanel timeline_;
  BeliefPanel beliefs_;
  PlanPanel plans_;
  WhyPanel why_;
  Prompt prompt_;
};

}  // namespace tandem::viewer
