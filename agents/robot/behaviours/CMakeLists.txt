tandem_library(robot_behaviours
  SOURCES hybrid_agent.cc arm_machine.cc grasp.cc manipulator.cc sighting_display.cc
          surroundings.cc
  PUBLIC tandem::agentspeak tandem::devices
  PRIVATE fmt::fmt)

tandem_helper(agent SOURCES agent_main.cc LINKS tandem::debugger tandem::robot_behaviours)
