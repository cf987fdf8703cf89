// The linker sends this program's calls to `malloc` and `pthread_mutex_lock` through here.

#include "arms/franka/realtime.h"

#include <cstdlib>

#include <gtest/gtest.h>

#include "arms/franka/franka_driver.h"
#include "arms/franka/panda.h"
#include "arms/planner.h"
#include "tests/arms/franka/fake_panda.h"
#include "tests/support/eventually.h"

namespace {
thread_local int allocations = 0;
thread_local int locks = 0;
}  // namespace

extern "C" {
void* __real_malloc(std::size_t size);
int __real_pthread_mutex_lock(pthread_mutex_t* mutex);

void* __wrap_malloc(std::size_t size) {
  ++allocations;
  return __real_malloc(size);
}
int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  ++locks;
  return __real_pthread_mutex_lock(mutex);
}
}

// The standard library's own is out of the linker's reach.
[[gnu::noinline]] void* operator new(std::size_t size) { return __wrap_malloc(size); }
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return __wrap_malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace tandem::arms::franka {
namespace {

TEST(RealTime, TheControlLoopNeitherAllocatesNorLocks) {
  FakePanda panda;
  FrankaDriver driver(panda, {.address = "panda"});
  int cycles = 0;
  int offences = 0;
  panda.Change([&](FakePanda::Scene& scene) {
    scene.intercept = [&](int cycle, const Robot::Controller& controller, RobotState state) {
      if (cycle > 200) state.force_B.z() = 20;  // So that it presses, brakes and settles.
      allocations = locks = 0;
      const Command command = controller(state);
      offences += allocations + locks;
      ++cycles;
      return command;
    };
  });
  testing::Eventually("a connection", [&] { return !driver.State().connecting; });

  allocations = locks = 0;
  const Eigen::VectorXd q = driver.State().q_commanded;
  ASSERT_TRUE(allocations > 0 && locks > 0) << "the counting does not work";

  const Plan press = Planner(PandaKinematics(), {}, q, 0.1).Lift(q, -0.05);
  ASSERT_EQ(driver.Follow(std::get<Trajectory>(press), Until::kContact), std::nullopt);
  testing::Eventually("rest", [&] { return !driver.State().moving; });
  EXPECT_EQ(driver.State().ending, Ending::kContact);
  EXPECT_GT(cycles, 200);
  EXPECT_EQ(offences, 0);
}

TEST(RealTimeDeathTest, PriorityThatIsGivenUpCannotBeTaken) {
  if (!CanTakeTopPriority()) GTEST_SKIP() << "this user has no real-time priority to give up";
  const auto give_up_and_try = [] {
    GiveUpRealtimePriority();
    std::_Exit(CanTakeTopPriority() ? 1 : 0);
  };
  EXPECT_EXIT(give_up_and_try(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace tandem::arms::franka
