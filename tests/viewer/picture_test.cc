#include <set>

#include <gmock/gmock.h>
#include <opencv2/imgcodecs.hpp>

#include "tests/support/watched_run.h"
#include "tests/viewer/stored_run.h"

namespace tandem::testing {
namespace {

using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// With no display.
class Picture : public ::testing::Test {
 protected:
  std::string Screenshot(Words flags, const std::string& recording = kStoredRun) {
    flags.insert(flags.begin(),
                 {"view", recording, "--size", "1280x720", "--screenshot", folder_ / "out.png"});
    const Command::Result result = Tandem(flags);
    EXPECT_EQ(result.status, 0) << result.err;
    return folder_.Read("out.png");
  }

  ScratchFolder folder_;
};

TEST_F(Picture, OfAnInstantIsAlwaysTheSameAndShowsTheCell) {
  const std::string first = Screenshot({"--at", "2"});
  EXPECT_NE(Screenshot({"--at", "3"}), first);
  EXPECT_EQ(Screenshot({"--at", "2"}), first);

  const cv::Mat3b image = cv::imread(folder_ / "out.png");
  ASSERT_EQ(image.size(), cv::Size(1280, 720));
  const cv::Mat3b cell = image(cv::Rect(20, 100, 580, 420));
  const auto is_wood = [](const cv::Vec3b& bgr) { return bgr[2] > 140 && bgr[2] > bgr[0] + 30; };
  EXPECT_GT(std::count_if(cell.begin(), cell.end(), is_wood), cell.total() / 5);
}

TEST_F(Picture, EachPanelAndEachAgentGivesItsOwn) {
  std::set<std::string> pictures = {Screenshot({"--at", "3.5", "--agent", "arm3"})};
  const Words views = {"cell,mind",    "cameras,beliefs", "cameras,beliefs,rejected",
                       "segmentation", "depth",           "messages,plans",
                       "waits,events", "output,failures"};
  for (const std::string& view : views)
    pictures.insert(Screenshot({"--at", "3.5", "--show", view}));
  EXPECT_EQ(pictures.size(), views.size() + 1);
}

TEST_F(Picture, AProgramWithNoCellOpensOnItsMessages) {
  folder_.Write("echo.asl", "!go. +!go <- .send(echo, tell, \"%s ##\"); .wait(10).");
  Tandem({"run", folder_ / "echo.asl", "--record", folder_ / "echo.db"});
  EXPECT_EQ(Screenshot({}, folder_ / "echo.db"),
            Screenshot({"--show", "messages"}, folder_ / "echo.db"));
}

TEST_F(Picture, OfAStoppedRunLeavesItStoppedAndSoDoesAViewerThatCannotStart) {
  Command run({kTandem, "run", "factory", "--paused"});
  AwaitRun(run);
  const std::string pid = std::to_string(run.pid());
  EXPECT_EQ(Tandem({"view", "--pid", pid, "--screenshot", folder_ / "out.png"}).status, 0);
  EXPECT_THAT(Tandem({"view", "--pid", pid, "--agent", "amr2"}).err,
              HasSubstr("no agent called amr2"));
  EXPECT_THAT(Tandem({"view", "--pid", pid}).err, HasSubstr("cannot open a window"));
  EXPECT_THAT(Tandem({"inspect", "--pid", pid}).out, HasSubstr("Paused at 0.00 s"));
}

TEST_F(Picture, ARunWhoseWindowCannotOpenGoesOnHeadless) {
  const Command::Result result =
      Command({"env", "DISPLAY=stale", kTandem, "run", "factory", "--pieces", "1"}).Finish();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("The run goes on headless."));
}

TEST_F(Picture, AFilmHasThirtyFramesForEachSecondAtItsSpeed) {
  const std::string film = folder_ / "a film; $(of) it.mp4";
  ASSERT_EQ(Tandem({"view", kStoredRun, "--at", "1", "--until", "1.99", "--speed", "3", "--size",
                    "1025x601", "--video", film})
                .status,
            0);
  EXPECT_EQ(Command({"ffprobe", "-v", "error", "-show_entries", "stream=width,height,nb_frames",
                     "-of", "csv=p=0", film})
                .Finish()
                .out,
            "1026,602,11\n");
}

TEST_F(Picture, AFilmWithoutFfmpegSaysWhatToInstall) {
  const Command::Result result =
      Command({"env", "PATH=/absent", kTandem, "view", kStoredRun, "--video", folder_ / "out.mp4"})
          .Finish();
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("apt install ffmpeg"));
}

TEST_F(Picture, BadUsageExitsWithTwoAndSaysWhy) {
  const std::string copy = folder_ / "run.db";
  std::filesystem::copy_file(kStoredRun, copy);
  const std::vector<std::pair<Words, std::string>> cases = {
      {{TANDEM_SOURCE_DIR "/LICENSE"}, "LICENSE is not a recording"},
      {{copy}, "cannot open a window"},
      {{copy, "--at", "nan"}, "--at: expected a number from 0"},
      {{copy, "--size", "10x10"}, "--size: expected 1024x600"},
      {{copy, "--show", "plnas"}, "--show: plnas not in"},
      {{copy, "--agent", "arm4"}, "choose one of: arm1, arm2, arm3"},
      {{copy, "--screenshot", copy}, "is the recording itself"},
      {{copy, "--screenshot", folder_ / "other.db"}, "a name that ends in .png"},
      {{copy, "--at", "5", "--until", "2", "--video", folder_ / "out.mp4"},
       "--until: expected a time after"},
      {{copy, "--screenshot", "/absent/out.png"}, "cannot write /absent/out.png"},
      {{copy, "--video", "/absent/out.mp4"}, "could not write /absent/out.mp4"},
      {{"--pid", std::to_string(getpid())}, "is not a run of yours"},
  };
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), "view");
    const Command::Result result = Tandem(arguments);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_EQ(std::filesystem::file_size(copy), std::filesystem::file_size(kStoredRun));
}

}  // namespace
}  // namespace tandem::testing
