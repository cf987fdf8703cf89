# What the panels show, with no window and no OpenGL.
tandem_library(viewer_model
  SOURCES model/belief_list.cc model/darkroom.cc model/excerpt.cc model/fixtures.cc
          model/geometry.cc model/headline.cc model/label_layout.cc model/listing.cc
          model/live_run.cc model/orbit.cc model/scene.cc model/scene_survey.cc
          model/sequence_chart.cc model/session.cc model/state_diagram.cc model/timeline.cc
  PUBLIC tandem::platform tandem::recording tandem::restaging
  PRIVATE fmt::fmt PkgConfig::stb)

tandem_library(viewer
  SOURCES gl/cell_renderer.cc gl/offscreen.cc gl/texture.cc gl/window.cc
          panels/artifact_panel.cc panels/organisation_panel.cc panels/sketch_panel.cc
          panels/belief_panel.cc panels/camera_panel.cc panels/cell_panel.cc panels/desk.cc
          panels/fault_menu.cc panels/grid_panel.cc panels/landmarks.cc panels/message_panel.cc
          panels/mind_panel.cc panels/output_panel.cc panels/person_panel.cc panels/plan_panel.cc
          panels/prompt.cc panels/state_machine_view.cc panels/survey_panel.cc panels/theme.cc
          panels/timeline_panel.cc panels/toolbar.cc panels/wait_panel.cc panels/why_panel.cc
          panels/widgets.cc panels/workspace.cc
          film.cc viewer.cc
  PUBLIC tandem::viewer_model
  PRIVATE fmt::fmt PkgConfig::epoxy PkgConfig::glfw PkgConfig::imgui)
foreach(font TANDEM_FONT TANDEM_BOLD_FONT TANDEM_CODE_FONT)
  set_property(SOURCE panels/theme.cc APPEND PROPERTY COMPILE_DEFINITIONS ${font}="${${font}}")
endforeach()

tandem_helper(view SOURCES main.cc showings.cc
  LINKS tandem::remote tandem::viewer CLI11::CLI11 fmt::fmt PkgConfig::stb)
