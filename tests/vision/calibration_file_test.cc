#include "vision/calibration_file.h"

#include <fstream>
#include <regex>

#include <gmock/gmock.h>

#include "tests/support/scratch_folder.h"

namespace tandem::vision {
namespace {

using ::testing::HasSubstr;

std::string Sample(const std::string& kind) {
  std::ifstream file(TANDEM_SOURCE_DIR "/tests/vision/data/calibration-" + kind + ".yaml");
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string Changed(const std::string& text, const char* pattern, const char* replacement) {
  return std::regex_replace(text, std::regex(pattern), replacement);
}

Calibration Parse(const std::string& text) {
  const testing::ScratchFolder folder;
  std::ofstream(folder / "lens.yaml") << text;
  return ReadCalibration(folder / "lens.yaml");
}

auto FailsWith(const std::string& message) {
  return ::testing::ThrowsMessage<std::runtime_error>(HasSubstr(message));
}

TEST(CalibrationFile, ReadsTheSameLensFromEveryKind) {
  const std::string opencv = Sample("opencv");
  for (const std::string& text :
       {Sample("format-1"), Sample("ros"), opencv, Changed(opencv, "---\n", ""),
        Changed(opencv, "camera_matrix", "Camera_Matrix")}) {
    for (const std::string& saved :
         {text, "\xEF\xBB\xBF" + Changed(text, "\n", "\r\n"), Changed(text, "\n", "\r")}) {
      const auto [camera, distortion, has_pose, error, is_on_arm] = Parse(saved);
      EXPECT_THAT(camera,
                  ::testing::FieldsAre(640, 480, 580.5, 581.5, 321.25, 238.75, ::testing::_));
      EXPECT_EQ(distortion, (Distortion{-0.15, 0.02, 0.001, -0.002, 0}));
      EXPECT_EQ(has_pose, text == Sample("format-1"));
    }
  }
}

TEST(CalibrationFile, KeepsTheMeaningAndTextOfTheReleasedFormat) {
  const Calibration calibration = Parse(Sample("format-1"));
  EXPECT_TRUE((calibration.camera.X_WC * Eigen::Vector3d(1, 0, 1))
                  .isApprox(Eigen::Vector3d(0.38, 0.76, 0.3)));
  EXPECT_EQ(calibration.error, 0.00042);
  EXPECT_EQ(ToYaml(calibration), Sample("format-1"));
  EXPECT_FALSE(Parse(ToYaml(Parse(Sample("ros")))).has_pose);
}

TEST(CalibrationFile, APoseOnAnArmIsKeptApartFromOneInTheWorld) {
  Calibration wrist = Parse(Sample("format-1"));
  EXPECT_FALSE(wrist.is_on_arm);
  wrist.is_on_arm = true;
  EXPECT_TRUE(Parse(ToYaml(wrist)).is_on_arm);
  EXPECT_THAT([&] { Parse(ToYaml(wrist) + "pose_in_world: {}\n"); },
              FailsWith("cannot stand beside"));
}

TEST(CalibrationFile, NamesTheLineAndCauseOfAFault) {
  const std::array<const char*, 3> cases[] = {
      {"format: 1", "format: 2", "lens.yaml:2: 'format' is 2, newer"},
      {"format: 1", "", "'format' is missing"},
      {"640", "640.5", ":3: 'image_width' must be a whole number"},
      {"640", "320", ":5: 'camera_matrix' has its centre"},
      {"image_height", "image_width", ":4: 'image_width' is given twice"},
      {"580.5", ".nan", ":8: 'camera_matrix' needs a finite number"},
      {"580.5, ", "", ":5: 'camera_matrix' is 3 by 3, but has 8"},
      {"580.5", "-580", "fx and fy above zero"},
      {"plumb_bob", "equidistant", ":9: 'distortion_model' is 'equidistant'"},
      {"5\n  data: \\[", "8\n  data: [1, 1, 1, ", "terms after k3"},
      {"pose_in_world", "pose", ":14: 'pose' is not a key here"},
      {"y down", "y up", ":15: 'axes' must be"},
      {"w: 0", "w: 1", ":17: 'quaternion' must be of length 1"},
      {"1\\]", "1", "lens.yaml:"},
  };
  for (const auto& fault : cases) {
    EXPECT_THAT([&] { Parse(Changed(Sample("format-1"), fault[0], fault[1])); },
                FailsWith(fault[2]));
  }
}

TEST(CalibrationFile, RefusesWhatIsNoCalibration) {
  EXPECT_THAT([] { Parse(""); }, FailsWith("not a calibration"));
  EXPECT_THAT([] { Parse(","); }, FailsWith("lens.yaml:1"));
  EXPECT_THAT([] { Parse("a:\n\tb: 1\n  c: 2"); }, FailsWith("indent with spaces"));
  EXPECT_THAT([] { Parse(std::string(2 << 20, '#')); }, FailsWith("too large"));
  EXPECT_THAT([] { Parse(std::string(100000, '[')); }, FailsWith("lens.yaml:1"));
  EXPECT_THAT([] { return ReadCalibration("absent.yaml"); }, FailsWith("absent.yaml: cannot read"));
  EXPECT_THAT([] { return ReadCalibration("."); }, FailsWith("cannot read"));
}

}  // namespace
}  // namespace tandem::vision
