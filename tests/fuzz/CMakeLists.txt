tandem_library(trials
  SOURCES network_trials.cc trials.cc PRIVATE tandem::gateway tandem::project tandem::remote)
tandem_test(fuzz SOURCES readers_test.cc LINKS tandem::project tandem::trials)

if(TANDEM_SANITIZERS MATCHES fuzzer)
  add_executable(fuzzer fuzzer.cc)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzzer.cc)  # So that it is still compiled and linted.
endif()
target_link_libraries(fuzzer PRIVATE tandem::trials)
