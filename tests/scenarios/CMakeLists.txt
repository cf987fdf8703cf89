tandem_test(scenarios
  SOURCES scenario_test.cc
  LINKS tandem::launcher tandem::test_support)
