// Runs the `tandem detect` program on files, as a user does.

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <sys/wait.h>

#include "tests/support/scratch_folder.h"
#include "vision/calibration_file.h"
#include "vision/detect/camera_file.h"
#include "vision/detect/files.h"
#include "vision/lens.h"

namespace tandem::vision {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;

// Colour cannot part a dark piece's top from its side, which moves the centroid by half that side.
constexpr double kColourTolerancePx = 4;

/// Works in a folder of its own that holds a copy of the labelled frames.
class DetectCommand : public ::testing::Test {
 protected:
  DetectCommand() { fs::copy(TANDEM_SOURCE_DIR "/tests/vision/data", folder_.path()); }

  /// What the program printed, once it has ended with `status`.
  [[nodiscard]] std::string Run(const std::string& arguments, int status = 0) const {
    const std::string command =
        "cd '" + folder_.path().string() + "' && '" TANDEM_DETECT "' " + arguments + " >out 2>err";
    const int outcome = std::system(command.c_str());
    EXPECT_EQ(WEXITSTATUS(outcome), status) << arguments << '\n' << ReadBytes(folder_ / "err");
    return ReadBytes(folder_ / (status == 0 ? "out" : "err"));
  }

  [[nodiscard]] json Labels(const std::string& frame) const {
    return json::parse(ReadBytes(folder_ / (frame + ".json")));
  }

  /// Expects the labelled pieces and no others, with two of their coordinates within `tolerance`.
  void ExpectLabels(const std::string& frame, const std::string& arguments, const char* a,
                    const char* b, double tolerance) const {
    const json found = json::parse(Run(arguments + " --json"))["pieces"];
    const json labels = Labels(frame)["pieces"];
    EXPECT_EQ(found.size(), labels.size()) << arguments;
    for (const json& label : labels) {
      const auto matches = [&](const json& piece) {
        const auto gap = [&](const char* key) {
          return piece.value(key, 0.0) - label.value(key, 0.0);
        };
        return piece["shape"] == label["shape"] && std::hypot(gap(a), gap(b)) < tolerance;
      };
      EXPECT_TRUE(std::ranges::any_of(found, matches)) << label << " is not in " << found;
    }
  }

  [[nodiscard]] std::string ErrorForCamera(const std::string& text) const {
    std::ofstream(folder_ / "camera.json") << text;
    return Run("close-02.png --camera camera.json", 2);
  }

  testing::ScratchFolder folder_;
};

TEST_F(DetectCommand, LocatesPiecesToAMillimetreWithDepth) {
  ExpectLabels("close-02", "close-02.png --depth close-02.depth.png --camera close-02.json", "x",
               "y", 0.001);
  ExpectLabels("noisy-04", "noisy-04.jpg --depth noisy-04.depth.png --camera noisy-04.json", "x",
               "y", 0.001);
}

TEST_F(DetectCommand, FindsPiecesAmongShadowsByColourAlone) {
  ExpectLabels("noisy-04", "noisy-04.jpg --camera noisy-04.json", "u", "v", kColourTolerancePx);
}

TEST_F(DetectCommand, WorksInPixelsWithoutACamera) {
  ExpectLabels("noisy-04", "noisy-04.jpg --depth noisy-04.depth.png", "u", "v", 1);
  ExpectLabels("light-table-01", "light-table-01.png", "u", "v", kColourTolerancePx);
  EXPECT_FALSE(json::parse(Run("light-table-01.png --json"))["pieces"][0].contains("x"));
}

TEST_F(DetectCommand, CorrectsTheDistortionInACalibration) {
  const Calibration calibration{ParseCamera(Labels("noisy-04").dump(), ""), {-0.15}, true};
  const Degrader degrade(calibration.camera, {calibration.distortion});
  cv::imwrite(folder_ / "raw.png",
              degrade({.colour = ReadColour(folder_ / "noisy-04.jpg")}, 0).colour);
  std::ofstream(folder_ / "lens.yaml") << ToYaml(calibration);
  ExpectLabels("noisy-04", "raw.png --camera lens.yaml", "u", "v", kColourTolerancePx);
  EXPECT_FALSE(
      json::parse(Run("raw.png --camera calibration-ros.yaml --json"))["pieces"][0].contains("x"));
}

TEST_F(DetectCommand, KeepsToTheRegionAndSizesGiven) {
  const auto count = [&](const std::string& options) {
    return json::parse(Run("light-table-01.png --json " + options))["pieces"].size();
  };
  const std::size_t all = Labels("light-table-01")["pieces"].size();
  const std::string posed = "--camera light-table-01.json ";
  EXPECT_EQ(count("--region 0,0,320,480") + count("--region 320,0,640,480"), all);
  EXPECT_EQ(count(posed + "--region=-1,-1,0,1") + count(posed + "--region 0,-1m,100cm,1"), all);
  EXPECT_EQ(count("--size 20,60"), all);
  EXPECT_EQ(count("--size 100px,200px"), 0);
  EXPECT_EQ(count(posed + "--size 15cm,30cm"), 0);
}

TEST_F(DetectCommand, ReadsGreyAndTransparentImages) {
  for (const int conversion : {cv::COLOR_BGR2GRAY, cv::COLOR_BGR2BGRA}) {
    cv::Mat image;
    cv::cvtColor(ReadColour(folder_ / "close-02.png"), image, conversion);
    cv::imwrite(folder_ / "converted.png", image);
    EXPECT_THAT(Run("converted.png"), AllOf(HasSubstr("u (px)"), HasSubstr("hexagon")));
  }
}

TEST_F(DetectCommand, PutsPiecesAtTheHeightGiven) {
  const json found = json::parse(Run("close-02.png --camera close-02.json --height 2.5cm --json"));
  EXPECT_EQ(found["pieces"][0]["z"], 0.025);
}

TEST_F(DetectCommand, DrawsOnACopyOfTheImage) {
  EXPECT_THAT(Run("close-02.png --draw found.png"), HasSubstr("triangle"));
  EXPECT_GT(cv::norm(ReadColour(folder_ / "found.png"), ReadColour(folder_ / "close-02.png")), 0);
}

TEST_F(DetectCommand, HelpsWithAnExample) {
  EXPECT_THAT(Run("--help"), AllOf(HasSubstr("tandem detect ["), HasSubstr("Example")));
}

TEST_F(DetectCommand, NamesTheFileOrFlagAtFault) {
  cv::imwrite(folder_ / "small.png", cv::Mat1w::ones(3, 4));
  const std::pair<const char*, const char*> cases[] = {
      {"absent.png", "absent.png: cannot read it"},
      {"close-02.json", "close-02.json: not an image"},
      {"close-02.png --depth close-02.png", "close-02.png: depth must be one channel of 16-bit"},
      {"close-02.png --depth small.png", "small.png: its width and height are 4x3"},
      {"small.png --camera close-02.json", "640x480, but small.png is 4x3"},
      {"close-02.png --draw absent/out.png", "absent/out.png: cannot write it"},
      {"close-02.png --draw out.txt", "out.txt: no colour image format"},
      {"close-02.png --height tall", "--height: 'tall'"},
      {"close-02.png --height 30", "give a unit"},
      {"small.png --camera calibration-opencv.yaml", "640x480, but small.png is 4x3"},
      {"close-02.png --region 9,9,1,1", "--region: '9,9,1,1'"},
      {"close-02.png --size 40mm,60mm", "in pixels"},
      {"close-02.png --colour", "--colour"},
  };
  for (const auto& [arguments, message] : cases) EXPECT_THAT(Run(arguments, 2), HasSubstr(message));
}

TEST_F(DetectCommand, NamesThePlaceOfAFaultInTheCameraFile) {
  EXPECT_THAT(ErrorForCamera("{\n \"fx\" 1}"), HasSubstr("camera.json: parse error at line 2"));
  EXPECT_THAT(ErrorForCamera("[]"), HasSubstr("expected a JSON object"));
  const std::pair<const char*, const char*> changes[] = {
      {R"({"fy": null})", "'fy' is missing"},
      {R"({"fx": "600"})", R"('fx' must be a number, not "600")"},
      {R"({"fx": 0})", "'fx' must be above zero"},
      {R"({"width": 640.5})", "'width' must be a whole number"},
      {R"({"position": [0, 1]})", "'position' must be a list of 3 numbers"},
      {R"({"position": [0, 0, -1]})", "'position' must be above the table"},
      {R"({"quaternion_wxyz": [0, 0, 0, 0]})", "must be of length 1"},
      {R"({"quaternion_wxyz": [1, 0, 0, 0]})", "away from the table"},
  };
  for (const auto& [change, message] : changes) {
    json camera = Labels("close-02")["camera"];
    camera.merge_patch(json::parse(change));
    EXPECT_THAT(ErrorForCamera(camera.dump()), HasSubstr(message));
  }
}

}  // namespace
}  // namespace tandem::vision
