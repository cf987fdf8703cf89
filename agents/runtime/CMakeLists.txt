tandem_library(runtime
  SOURCES agent.cc barrier.cc basic_behaviours.cc behaviour.cc contacts.cc directory.cc fiber.cc
          local_platform.cc message.cc presence_router.cc scheduler.cc state_machine.cc
  PUBLIC tandem::logic)
