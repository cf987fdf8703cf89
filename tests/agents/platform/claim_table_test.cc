#include "agents/platform/claim_table.h"

#include <gmock/gmock.h>

#include "agents/platform/codec.h"

namespace tandem {
namespace {

using ::testing::ElementsAre;
using wire::Claim;

// Agent `a` has the device `arm:a`, and so on.
class Claims : public ::testing::Test {
 protected:
  Claims() { table_.AddZone("zone"); }

  void Ask(const std::string& agent, Claim::Kind kind) {
    table_.Handle(agent, Encode(kind, "zone", "arm:" + agent).envelope.claim());
  }
  void Vacate(const std::string& agent, std::uint64_t ticket) {
    table_.Handle("arm:" + agent, Encode(Claim::VACATED, "zone", "", ticket).envelope.claim());
  }

  std::vector<std::string> holders_;
  std::uint64_t ticket_ = 0;
  ClaimTable table_{
      [this](const std::string&, const Parcel& sent) { ticket_ = sent.envelope.claim().ticket(); },
      [this](const std::string&, const auto& holder) {
        holders_.push_back(holder.value_or("free"));
      }};
};

TEST_F(Claims, AreExclusiveAndAreGrantedInOrder) {
  for (const char* agent : {"b", "c", "a"}) Ask(agent, Claim::REQUEST);
  for (const char* agent : {"b", "c", "a"}) {
    EXPECT_EQ(holders_.back(), agent);
    Ask(agent, Claim::RELEASE);
    Vacate(agent, ticket_);
  }
  EXPECT_THAT(holders_, ElementsAre("free", "b", "c", "a", "free"));
}

TEST_F(Claims, PassOnOnlyWhenTheHoldersOwnDeviceIsOut) {
  Ask("a", Claim::REQUEST);
  Ask("b", Claim::REQUEST);
  Vacate("a", ticket_);
  Ask("a", Claim::RELEASE);
  Vacate("b", ticket_);
  EXPECT_EQ(holders_.back(), "a");

  Vacate("a", ticket_);
  EXPECT_EQ(holders_.back(), "b");
}

TEST_F(Claims, IgnoreALateReportAboutAnEarlierGrant) {
  Ask("a", Claim::REQUEST);
  Ask("a", Claim::RELEASE);
  const std::uint64_t earlier = ticket_;
  Ask("a", Claim::REQUEST);
  Ask("a", Claim::RELEASE);
  Vacate("a", earlier);
  EXPECT_EQ(holders_.back(), "a");
}

TEST_F(Claims, OutliveAnAgentWhoseArmMayStillBeInside) {
  Ask("a", Claim::REQUEST);
  Ask("b", Claim::REQUEST);
  table_.OnAgentLeft("a");
  EXPECT_EQ(holders_.back(), "a");
}

TEST_F(Claims, SkipThoseWhoHaveGivenUpOrLeft) {
  for (const char* agent : {"a", "b", "c", "d"}) Ask(agent, Claim::REQUEST);
  Ask("b", Claim::RELEASE);
  table_.OnAgentLeft("c");
  Ask("a", Claim::RELEASE);
  Vacate("a", ticket_);
  EXPECT_THAT(holders_, ElementsAre("free", "a", "d"));
}

}  // namespace
}  // namespace tandem
