tandem_library(runtime
  SOURCES agent.cc barrier.cc basic_behaviours.cc behaviour.cc composites.cc contacts.cc
          description.cc directory.cc fiber.cc local_platform.cc management.cc message.cc
          presence_router.cc scheduler.cc fipa_frames.cc state_machine.cc
  PUBLIC tandem::logic)
tandem_compile_apart(runtime)
