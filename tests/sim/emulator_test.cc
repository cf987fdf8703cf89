#include "sim/emulator/emulator.h"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "sim/emulator/bytes.h"
#include "sim/emulator/reserved_address.h"
#include "tests/sim/factory_world.h"
#include "tests/support/eventually.h"

// The emulator as bytes on its sockets, with the sizes and offsets of Franka's protocol.
namespace tandem::testing {
namespace {

using emulator::PackFields;

template <class Field>
Field FieldAt(const std::string& bytes, std::size_t offset) {
  Field field{};
  emulator::UnpackFields(std::string_view(bytes).substr(offset), field);
  return field;
}

class EmulatedPanda : public FactoryWorld {
 protected:
  explicit EmulatedPanda(const launcher::Overrides& overrides = {}) : FactoryWorld(overrides) {}

  // Gives the body of the reply.
  std::string Connect(std::uint16_t port, std::uint16_t version) {
    is_arm_ = port == 1337;
    tcp_ = emulator::Socket(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in server = emulator::LoopbackEndpoint(address_.text(), port);
    if (connect(tcp_.number(), reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0) {
      return "refused";
    }
    sockaddr_in own{};
    socklen_t size = sizeof own;
    getsockname(udp_.number(), reinterpret_cast<sockaddr*>(&own), &size);
    return Request(0, PackFields(version, ntohs(own.sin_port)));
  }

  std::string Request(std::uint16_t command, const std::string& body) {
    const std::string head = is_arm_ ? PackFields(std::uint32_t{command}) : PackFields(command);
    const auto size = static_cast<std::uint32_t>(head.size() + 8 + body.size());
    const std::string message = head + PackFields(std::uint32_t{7}, size) + body;
    send(tcp_.number(), message.data(), message.size(), MSG_NOSIGNAL);
    const std::string reply = Await(tcp_);
    return reply.empty() ? "closed" : reply.substr(head.size() + 8);
  }

  std::string FreshState() {
    for (char byte = 0; recv(udp_.number(), &byte, 1, MSG_DONTWAIT) > 0;) continue;
    return Await(udp_);
  }

  // Runs the world until the socket has something, or has closed.
  std::string Await(const emulator::Socket& socket) {
    std::array<char, 4096> buffer{};
    ssize_t count = 0;
    Eventually("an answer", [&] {
      emulator_.BeforeStep();
      Step();
      count = recv(socket.number(), buffer.data(), buffer.size(), MSG_DONTWAIT);
      return count >= 0 || errno != EAGAIN;
    });
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  }

  emulator::ReservedAddress address_;
  emulator::Emulator emulator_{world_, {{0, address_.text()}}};
  emulator::Socket tcp_;
  emulator::Socket udp_ = emulator::OpenDatagramSocket("127.0.0.1");
  bool is_arm_ = true;
};

class EmulatedHand : public EmulatedPanda {
 protected:
  EmulatedHand() : EmulatedPanda({{"arms.arm1.tool", "hand"}}) {}
};

const std::string kToolSucceeded = PackFields(std::uint16_t{0});
const std::string kToolUnsuccessful = PackFields(std::uint16_t{2});

TEST_F(EmulatedPanda, GreetsProtocolFiveAndSendsItsStates) {
  EXPECT_EQ(Connect(1337, 5), PackFields(std::uint8_t{0}, std::uint16_t{5}));
  const std::string state = FreshState();
  ASSERT_EQ(state.size(), 2373);
  EXPECT_NEAR(FieldAt<double>(state, 1184 + 3 * 8), q()[3], 1e-6);
  EXPECT_EQ(FieldAt<double>(state, 1240 + 6 * 8), q()[6]);
  EXPECT_EQ(FieldAt<double>(state, 1872 + 2 * 8), -9.81);
  EXPECT_EQ(FieldAt<std::uint8_t>(state, 2364), 1);
  EXPECT_GT(FieldAt<std::uint64_t>(FreshState(), 0), FieldAt<std::uint64_t>(state, 0));
}

TEST_F(EmulatedPanda, TellsAClientOfAnotherVersionItsOwn) {
  EXPECT_EQ(Connect(1337, 10), PackFields(std::uint8_t{1}, std::uint16_t{5}));
}

TEST_F(EmulatedPanda, DropsAClientThatTalksNonsenseAndServesTheNext) {
  Connect(1337, 5);
  EXPECT_EQ(Request(99, "what"), "closed");
  EXPECT_EQ(Connect(1337, 5)[0], 0);
}

TEST_F(EmulatedPanda, ShowsAnInjectedFaultForAsLongAsItLasts) {
  Connect(1337, 5);
  emulator_.Inject(0, emulator::ParseInjection("user_stop+0.2"));
  const Time start = world_.time();
  EXPECT_EQ(FieldAt<std::uint8_t>(FreshState(), 2364), 5);
  while (FieldAt<std::uint8_t>(FreshState(), 2364) == 5) continue;
  EXPECT_GE(world_.time() - start, std::chrono::milliseconds(200));
}

TEST_F(EmulatedPanda, ALostLinkCutsItsClientsOff) {
  Connect(1337, 5);
  emulator_.Inject(0, emulator::ParseInjection("link_lost"));
  EXPECT_EQ(Await(tcp_), "");
  EXPECT_EQ(Connect(1337, 5), "closed");
}

TEST_F(EmulatedPanda, ServesOnlyTheToolThatIsFittedAndOnlyOnLoopback) {
  EXPECT_EQ(Connect(1338, 3), "refused");
  EXPECT_THROW(emulator::Emulator(world_, {{1, "0.0.0.0"}}), std::invalid_argument);
  EXPECT_THROW(emulator::Emulator(world_, {{1, address_.text()}}), std::system_error);
}

TEST_F(EmulatedPanda, ThePumpGetsAVacuumOnlyOnAPiece) {
  const std::string vacuum = PackFields(std::uint8_t{40}, std::uint8_t{0}, std::int64_t{100});
  Connect(1339, 1);
  EXPECT_EQ(Request(1, vacuum), kToolUnsuccessful);

  const Eigen::Vector3d p_WT = X_WT().translation();
  sim::PieceDescription pillar = PieceAt({p_WT.x(), p_WT.y(), 0});
  pillar.height = p_WT.z();
  world_.AddPiece(pillar);
  EXPECT_EQ(Request(1, vacuum), kToolSucceeded);
  EXPECT_EQ(FieldAt<std::uint8_t>(FreshState(), 6), 1);
  EXPECT_EQ(FieldAt<std::int32_t>(FreshState(), 12), 400);

  EXPECT_EQ(Request(2, PackFields(std::int64_t{100})), kToolSucceeded);
  EXPECT_FALSE(arm_.state().holding);
}

TEST_F(EmulatedHand, MovesItsFingersAndSaysWhenAGraspIsNotOfTheWantedWidth) {
  EXPECT_EQ(Connect(1338, 3), kToolSucceeded + PackFields(std::uint16_t{3}));
  EXPECT_EQ(Request(3, PackFields(0.03, 0.1)), kToolSucceeded);
  const std::string state = FreshState();
  ASSERT_EQ(state.size(), 23);
  EXPECT_DOUBLE_EQ(FieldAt<double>(state, 4), 0.03);

  EXPECT_EQ(Request(2, PackFields(0.02, 0.005, 0.005, 0.1, 20.0)), kToolUnsuccessful);
  EXPECT_EQ(FieldAt<std::uint8_t>(FreshState(), 20), 0);
  EXPECT_EQ(Request(3, PackFields(0.2, 0.1)), PackFields(std::uint16_t{1}));
  EXPECT_EQ(Request(1, ""), kToolSucceeded);
  EXPECT_DOUBLE_EQ(arm_.finger_width().value(), 0.08);
}

TEST(Injection, IsRefusedWithWhatWouldBeRight) {
  using ::testing::HasSubstr;
  using ::testing::ThrowsMessage;
  for (const auto& [text, hint] : {std::pair("reflx@1", "choose from"),
                                   {"user_stop@soon", "expected seconds"},
                                   {"reflex@1+2", "takes no '+'"}}) {
    EXPECT_THAT([bad = text] { static_cast<void>(emulator::ParseInjection(bad)); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(hint)));
  }
}

}  // namespace
}  // namespace tandem::testing
