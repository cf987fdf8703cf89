#include "arms/urdf.h"

#include <cmath>
#include <string>

#include <gmock/gmock.h>

#include "tests/arms/examples.h"

namespace tandem::arms {
namespace {

using Eigen::Vector3d;
using testing::HasSubstr;
using testing::StartsWith;

std::string Replace(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string ErrorOf(const std::string& text) {
  try {
    return "read " + ReadUrdf(text).name;
  } catch (const UrdfError& error) {
    return std::to_string(error.line) + ":" + std::to_string(error.column) + ": " + error.what();
  }
}

std::string ErrorAfterEdit(const std::string& from, const std::string& to) {
  return ErrorOf(Replace(StackerUrdf(), from, to));
}

TEST(Urdf, ReadsThePandasLimitsAndCapsules) {
  const ArmModel panda = Panda();
  ASSERT_EQ(panda.dof(), 7);
  EXPECT_THAT(panda.joints[3].limits, testing::FieldsAre(-3.0718, -0.0698, 2.175, 12.5, 6250, 87));
  ASSERT_EQ(panda.links.size(), 8);
  for (const Link& link : panda.links) EXPECT_EQ(link.capsules.size(), 3) << link.name;
}

TEST(Urdf, FoldsFixedLinksIntoTheirParents) {
  const ArmModel stacker = Stacker();
  ASSERT_EQ(stacker.dof(), 4);
  EXPECT_TRUE(stacker.joints[0].X_PJ.translation().isApprox(Vector3d(0, 0, 0.2)));
  EXPECT_TRUE(stacker.X_LF.translation().isApprox(Vector3d(0, 0, 0.04)));

  const Link& hand = stacker.links.back();
  EXPECT_EQ(hand.mass, 4);
  EXPECT_TRUE(hand.p_LC.isApprox(Vector3d(0, 0, 0.03)));
  EXPECT_NEAR(hand.inertia(0, 0), 0.03 + 1 * 0.03 * 0.03 + 3 * 0.01 * 0.01, 1e-12);
  EXPECT_NEAR(hand.inertia(2, 2), 0.03, 1e-12);
  EXPECT_TRUE(hand.visuals.at(0).X_LV.isApprox(stacker.X_LF));
  EXPECT_EQ(hand.visuals.at(0).colour, Vector3d(1, 0.5, 0));
}

TEST(Urdf, GivesAContinuousJointNoEndsAndAUnitAxis) {
  const Joint swing = Stacker().joints[0];
  EXPECT_TRUE(std::isinf(swing.limits.min) && std::isinf(swing.limits.max));
  EXPECT_EQ(swing.axis, Vector3d::UnitZ());
}

TEST(Urdf, EnclosesABoxInACapsule) {
  const Capsule plinth = Stacker().links[0].capsules.at(0);
  EXPECT_TRUE(plinth.b.isApprox(Vector3d(0, 0, 0.2)));
  EXPECT_NEAR(plinth.radius, 0.05, 1e-12);
}

TEST(Urdf, ReadsAWindowsFileLikeAnyOther) {
  const std::string windows = "\xEF\xBB\xBF" + Replace(StackerUrdf(), "\n", "\r\n");
  EXPECT_EQ(ErrorOf(windows), "read stacker");
  EXPECT_EQ(ErrorOf(Replace(windows, " jerk=\"60\"", "")),
            "27:5: <limit> needs the attribute 'jerk'");
}

TEST(Urdf, PointsAtWhatIsWrong) {
  EXPECT_THAT(ErrorAfterEdit("</robot>", "</robo>"), StartsWith("55:3: malformed XML"));
  EXPECT_THAT(ErrorAfterEdit("\"continuous\"", "\"planar\""),
              StartsWith("11:3: joint 'swing' is planar"));
  EXPECT_EQ(ErrorAfterEdit("\"60\"", "\"6,5\""),
            "27:5: 'jerk' must be a number above zero, not '6,5'");
  EXPECT_THAT(ErrorAfterEdit("\"-2.8\"", "\"3\""), StartsWith("27:5: 'lower' is 3"));
  EXPECT_THAT(ErrorAfterEdit("0 0 2", "0 0 0"), HasSubstr("the axis has no direction"));
  EXPECT_THAT(ErrorAfterEdit("<sphere radius=\"0.02\"", "<mesh filename=\"a.stl\""),
              StartsWith("51:17: there is nothing here to read meshes with"));
}

TEST(Urdf, PlacesUrdfdomsErrorsAndPrintsNothing) {
  testing::internal::CaptureStderr();
  EXPECT_THAT(ErrorAfterEdit("0 0 0.175", "0 0 tall"), testing::MatchesRegex("31:7: .*tall.*"));
  EXPECT_THAT(ErrorAfterEdit("<child link=\"jib\"", "<child link=\"jab\""),
              testing::MatchesRegex("26:.*jab.*"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Urdf, RefusesWhatIsNoSerialArm) {
  EXPECT_THAT(ErrorAfterEdit("<parent link=\"jib\"", "<parent link=\"boom\""),
              HasSubstr("branches"));
  EXPECT_THAT(ErrorAfterEdit("</robot>", R"(<joint name="strut" type="fixed">
      <parent link="boom"/> <child link="hand"/> </joint> </robot>)"),
              HasSubstr("loop"));
  EXPECT_THAT(ErrorOf("<robot name='post'><link name='a'/></robot>"), HasSubstr("no joint"));
  EXPECT_THAT(ErrorOf("<html/>"), HasSubstr("<robot>"));
  EXPECT_THAT(ErrorOf(""), StartsWith("1:1: malformed XML"));
}

TEST(Urdf, RefusesTextThatIsTooLargeOrTooDeep) {
  EXPECT_THAT(ErrorOf(StackerUrdf() + std::string(1 << 20, ' ')), HasSubstr("bytes"));
  const std::string levels(1000, '.');
  EXPECT_THAT(
      ErrorOf("<robot>" + Replace(levels, ".", "<a>") + Replace(levels, ".", "</a>") + "</robot>"),
      HasSubstr("nest"));
}

}  // namespace
}  // namespace tandem::arms
