// The parts of a link between machines that need no network.

#include <gmock/gmock.h>

#include "agents/platform/codec.h"
#include "agents/remote/customs.h"
#include "agents/remote/endpoint.h"
#include "agents/remote/keys.h"
#include "agents/remote/tether.h"
#include "agents/runtime/random.h"
#include "tests/support/scratch_folder.h"

namespace tandem::testing {
namespace {

namespace fs = std::filesystem;
using remote::Tether;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Tether, EachConsignmentArrivesOnceAndInOrderHoweverOftenTheConnectionBreaks) {
  Random random(1, "breaks");
  std::array<Tether, 2> ends;
  std::array<std::deque<wire::Carrier>, 2> on_the_way;  // To each end.
  std::array<std::vector<std::string>, 2> sent;
  std::array<std::vector<std::string>, 2> heard;
  remote::WallTime now;
  int breaks = 0;
  for (int step = 0; step < 6000; ++step, now += std::chrono::milliseconds(20)) {
    const std::size_t end = random.Index(2);
    if (step < 3000 && random.Index(20) == 0) {
      wire::Consignment consignment;
      const std::size_t size = random.Index(10) == 0 ? random.Index(20 * Tether::kPieceSize) : 0;
      consignment.set_notice(
          sent[1 - end].emplace_back(std::to_string(step) + std::string(size, 'x')));
      ends[end].Queue(consignment);
    }
    if (step < 3000 && random.Index(40) == 0) {
      on_the_way = {};
      std::ranges::for_each(ends, &Tether::Rewind);
      ++breaks;
    }
    std::ranges::move(ends[end].TakeDue(now), std::back_inserter(on_the_way[1 - end]));
    for (std::size_t left = std::min(on_the_way[end].size(), random.Index(4)); left > 0; --left) {
      if (const auto come = ends[end].Hear(on_the_way[end].front()).consignment)
        heard[end].push_back(come->notice());
      on_the_way[end].pop_front();
    }
  }
  EXPECT_GT(breaks, 50);
  EXPECT_GT(sent[0].size(), 50);
  EXPECT_TRUE(heard == sent);
  EXPECT_EQ(ends[0].backlog() + ends[1].backlog(), 0);
}

TEST(Tether, AnAcknowledgementOfWhatWasNeverSentIsAFault) {
  wire::Carrier carrier;
  carrier.set_acknowledged(1);
  EXPECT_THROW(static_cast<void>(Tether().Hear(carrier)), std::runtime_error);
}

class Customs : public ::testing::Test {
 protected:
  Customs() { answer_.body.mutable_yield(); }

  wire::Envelope& Add(const std::string& from, const std::string& to, Parcel parcel = {}) {
    parcel.envelope.set_from(from);
    parcel.envelope.set_to(to);
    return answer_.parcels.emplace_back(std::move(parcel)).envelope;
  }

  Packet<wire::ToHub> answer_;
  remote::Passport passport_{
      .participant = "arm1", .senders = {"arm1", "help*"}, .subjects = {"arm1"}};
};

TEST_F(Customs, AnAgentSpeaksOnlyUnderItsKeysNamesAndControlsOnlyThose) {
  Add("arm1", "arm2", Encode(MakeMessage("arm2", "tell", Literal("hello"))));
  Add("helper_1", "", Encode(wire::Membership::AGENT_JOINS));
  Add("arm1", "helper_1").mutable_dismissal();
  Add("arm2", "arm:arm2").mutable_call();
  Add("help:desk", "", Encode(wire::Membership::SERVICE_JOINS));
  Add("arm1", "arm2").mutable_suspension();
  Add("arm1", "").mutable_stop();
  for (const char* subject : {"arm1", "arm2", ""})
    answer_.body.add_observations()->set_subject(subject);

  EXPECT_THAT(Screen(answer_, passport_),
              ElementsAre("end the run", "end, suspend or resume 'arm2'", "speak as 'arm2'",
                          "speak as 'help:desk'"));
  EXPECT_EQ(answer_.parcels.size(), 3);
  EXPECT_EQ(answer_.body.observations_size(), 1);
}

TEST_F(Customs, TheRightToControlGivesNoOtherName) {
  passport_.may_control = true;
  Add("arm1", "").mutable_stop();
  Add("arm2", "").mutable_line();
  EXPECT_THAT(Screen(answer_, passport_), ElementsAre("speak as 'arm2'"));
}

TEST_F(Customs, WhatTheHubOrAnAgentCouldNotReadIsAFault) {
  Add("arm1", "arm2").mutable_message()->mutable_content()->add_parts()->set_list(3);
  EXPECT_THROW(Screen(answer_, passport_), std::runtime_error);
  answer_.parcels.clear();
  Add("arm1", "").mutable_presence();
  EXPECT_THROW(Screen(answer_, passport_), std::runtime_error);
  answer_.parcels.clear();
  answer_.body.mutable_hello()->set_participant("arm2");
  EXPECT_THROW(Screen(answer_, passport_), std::runtime_error);
}

TEST(Keys, TheyAreTheirOwnersAloneAndAreNeverOverwritten) {
  const ScratchFolder scratch;
  const fs::path folder = scratch / "keys";
  const fs::path file = remote::MakeKey(folder, "arm1", {.agents = {"arm1"}});
  for (const fs::path& each : {folder, file, folder / "run.secret", folder / "arm1.grant"}) {
    EXPECT_EQ(fs::status(each).permissions() & ~fs::perms::owner_all, fs::perms::none) << each;
  }
  const remote::Key key = remote::ReadKey(file);
  EXPECT_EQ(remote::ReadKeyring(folder).grants.at("arm1").public_key, key.own_public);
  EXPECT_EQ(remote::ReadKey(remote::MakeKey(folder, "eye", {.watch = true})).run_public,
            key.run_public);
  EXPECT_THROW(remote::MakeKey(folder, "arm1", {.control = true}), std::runtime_error);

  fs::permissions(file, fs::perms::group_read, fs::perm_options::add);
  EXPECT_THAT([&] { static_cast<void>(remote::ReadKey(file)); },
              ThrowsMessage<std::runtime_error>(HasSubstr("chmod 600")));
}

TEST(Keys, ADamagedOneIsNamedAndNotQuoted) {
  const ScratchFolder scratch;
  const fs::path file = remote::MakeKey(scratch.path(), "arm1", {.watch = true});
  const std::string secret = remote::ReadKey(file).own_secret;
  scratch.Edit("arm1.key", secret + '"', secret);
  EXPECT_THAT([&] { static_cast<void>(remote::ReadKey(file)); },
              ThrowsMessage<std::runtime_error>(
                  ::testing::AllOf(HasSubstr("arm1.key as a key: it is not JSON at byte"),
                                   ::testing::Not(HasSubstr(secret)))));
}

TEST(Endpoints, TheyAreReadInEachUsualFormAndOnlyLoopbackIsPrivate) {
  using remote::Endpoint;
  EXPECT_EQ(Endpoint::Parse("tcp://127.0.0.2:7400").ForZmq(), "tcp://127.0.0.2:7400");
  EXPECT_TRUE(Endpoint::Parse("[::1]:1").IsLoopback());
  EXPECT_FALSE(Endpoint::Parse("*:1").IsLoopback());
  EXPECT_EQ(remote::ParseUrl("http://host/acc").first.ToString(), "host:80");
  for (const char* bad : {"7400", "host", "host:", ":1", "host:65536", "host:-1"}) {
    EXPECT_THROW(static_cast<void>(Endpoint::Parse(bad)), std::runtime_error) << bad;
  }
}

}  // namespace
}  // namespace tandem::testing
