tandem_library(bdi
  SOURCES action.cc agenda.cc bdi_behaviour.cc branches.cc desires.cc explanation.cc failure.cc
          goal_states.cc intention.cc interventions.cc look_ahead.cc pending_actions.cc
          plan_choice.cc plan_library.cc reasoner.cc recovery.cc speech_acts.cc trigger.cc
  PUBLIC tandem::runtime)
tandem_compile_apart(bdi)
