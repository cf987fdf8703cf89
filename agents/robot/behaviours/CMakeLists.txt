tandem_library(robot_behaviours
  SOURCES appraisal.cc arm_machine.cc eyes.cc grasp.cc hybrid_agent.cc manipulator.cc scout.cc
          sighting_display.cc surroundings.cc
  PUBLIC tandem::agentspeak tandem::devices
  PRIVATE fmt::fmt)

tandem_helper(agent SOURCES agent_main.cc LINKS tandem::debugger tandem::robot_behaviours)
