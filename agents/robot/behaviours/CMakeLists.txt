tandem_library(robot_behaviours
  SOURCES hybrid_agent.cc arm_machine.cc manipulator.cc surroundings.cc
  PUBLIC tandem::agentspeak tandem::devices
  PRIVATE fmt::fmt)

tandem_helper(agent SOURCES agent_main.cc LINKS tandem::robot_behaviours)
