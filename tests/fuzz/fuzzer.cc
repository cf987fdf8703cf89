#include <cstdint>
#include <fstream>

#include "tests/fuzz/trials.h"

// It runs in its build folder, and begins with the samples among its corpus.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  int number = 0;
  for (const std::string& sample : tandem::testing::NetworkSamples()) {
    std::ofstream("corpus/sample-" + std::to_string(++number)) << sample;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tandem::testing::TryReaders({data, data + size});
  tandem::testing::TryNetworkReaders({data, data + size});
  return 0;
}
