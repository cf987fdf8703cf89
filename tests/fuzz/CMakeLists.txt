tandem_library(trials SOURCES trials.cc fuzzer.cc PRIVATE tandem::project)
tandem_test(fuzz SOURCES findings_test.cc LINKS tandem::trials)

if(TANDEM_SANITIZERS MATCHES fuzzer)
  add_executable(fuzzer fuzzer.cc)
  target_link_libraries(fuzzer PRIVATE tandem::trials)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
