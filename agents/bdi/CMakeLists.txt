tandem_library(bdi
  SOURCES action.cc bdi_behaviour.cc desires.cc failure.cc intention.cc native_plan.cc pending_actions.cc
          plan_choice.cc plan_library.cc reasoner.cc speech_acts.cc trigger.cc
  PUBLIC tandem::runtime)
