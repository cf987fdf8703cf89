#include <cstdint>

#include "tests/fuzz/trials.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tandem::testing::TryReaders({data, data + size});
  return 0;
}
