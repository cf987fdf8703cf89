tandem_library(franka
  SOURCES checkup.cc effector.cc faults.cc franka_driver.cc limiter.cc motion.cc panda.cc
          realtime.cc reference.cc settings.cc tool_worker.cc
  PUBLIC tandem::arms Threads::Threads
  PRIVATE fmt::fmt)

if(TANDEM_FRANKA)
  tandem_library(libfranka SOURCES libfranka.cc PUBLIC tandem::franka PRIVATE Franka::Franka)
endif()
