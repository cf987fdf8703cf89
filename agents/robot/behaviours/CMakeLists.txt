tandem_library(repertoire SOURCES repertoire.cc PUBLIC tandem::cell tandem::robot_extensions)

tandem_library(robot_behaviours
  SOURCES appraisal.cc arm_machine.cc errands.cc eyes.cc grasp.cc hybrid_agent.cc interception.cc
          lookout.cc manipulator.cc pilot.cc recogniser.cc scout.cc sighting_display.cc
          surroundings.cc
  PUBLIC tandem::devices tandem::repertoire
  PRIVATE tandem::plugins tandem::python fmt::fmt)

tandem_helper(agent SOURCES agent_main.cc LINKS tandem::debugger tandem::robot_behaviours)
tandem_host(tandem-agent)
