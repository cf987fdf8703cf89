#include "scenarios/launcher/cores.h"

#include <latch>
#include <thread>

#include <gmock/gmock.h>
#include <pthread.h>
#include <unistd.h>

namespace tandem::launcher {
namespace {

TEST(Cores, AConfinedProcessKeepsToItsCoreButForItsBatchWork) {
  const std::vector<int> all = UsableCores();
  if (all.size() < 2) GTEST_SKIP() << "there is one core";
  std::latch confined(1);
  std::vector<int> of_plain;
  std::vector<int> of_batch;
  const auto look = [&confined](std::vector<int>* cores) {
    confined.wait();
    *cores = UsableCores();
  };
  std::thread plain(look, &of_plain);
  std::thread batch(look, &of_batch);
  const sched_param no_priority{};
  pthread_setschedparam(batch.native_handle(), SCHED_BATCH, &no_priority);

  Confine(getpid(), {all.back()});
  confined.count_down();
  plain.join();
  batch.join();
  Confine(getpid(), all);
  EXPECT_THAT(of_plain, ::testing::ElementsAre(all.back()));
  EXPECT_EQ(of_batch, all);
}

}  // namespace
}  // namespace tandem::launcher
