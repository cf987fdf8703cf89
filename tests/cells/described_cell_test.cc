#include "tests/cells/own_cell.h"
#include "tests/support/watched_run.h"

namespace tandem::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// A box about its centre, as Wavefront OBJ.
std::string BoxMesh(double x, double y, double z) {
  std::string text;
  for (int corner = 0; corner < 8; ++corner) {
    text += 'v';
    for (const auto& [bit, side] : {std::pair(1, x), std::pair(2, y), std::pair(4, z)}) {
      text += ' ' + std::to_string((corner & bit) != 0 ? side / 2 : -side / 2);
    }
    text += '\n';
  }
  return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

class DescribedCell : public OwnCell {
 protected:
  void CopyUr5e(const std::string& to) const {
    folder_.Write(to, Shell("cat \"$1/assets/robots/ur5e.urdf\"").out);
  }
};

TEST_F(DescribedCell, TheZoneThatAnErrorSuggestsCuresIt) {
  Describe("extends: kitting\nzones: {trays: none}");
  const std::string error = Errors();
  const std::size_t cure = error.find("panda_ur5e: {");
  ASSERT_NE(cure, std::string::npos) << error;
  Describe("extends: kitting\nzones:\n  trays: none\n  " + error.substr(cure));
  EXPECT_EQ(Errors(), "");
}

TEST_F(DescribedCell, ASwingThroughAZoneThatNeitherEndIsInDrawsAWarning) {
  Describe(R"(
    extends: bench
    zones: {ahead: {outline: [[0.4, -0.1], [0.9, -0.1], [0.9, 0.1], [0.4, 0.1]]}}
    bins: {squares: none, circles: none, triangles: none, rejects: {at: [0.1, 0.45]}}
    cameras: {second: {at: [0.1, 0.45, 1.2]}}
    arms: {panda: {places: [rejects]}}
    feeders: {feeder: none}
    agents: {sorter: {watches: [], beliefs: []}})");
  const Command::Result result = Tandem({"check", folder_.path()});
  EXPECT_THAT(
      result.err,
      HasSubstr(
          "warning: between its parking place and rejects, the arm would enter the zone ahead"));
}

TEST_F(DescribedCell, EveryProblemOfItsLayoutIsToldAtOnce) {
  Describe(R"(
    extends: bench
    obstacles: {post: {at: [0.58, 0.08], size: [5cm, 5cm, 10cm]}}
    places: {far: {at: [0.78, 0.5], size: [0.1, 0.1]}, unseen: {at: [-0.15, 0.4]}}
    arms: {panda: {places: [feeder, far]}})");
  EXPECT_THAT(Errors(), AllOf(HasSubstr("circles overlaps the obstacle post"),
                              HasSubstr("far is out of panda's reach"),
                              HasSubstr("no camera sees all of unseen")));
}

TEST_F(DescribedCell, CopiesAreNumberedMovedAndOpenToOverrides) {
  const nlohmann::json report =
      RunTarget("factory-line", {"--pieces", "1", "--set", "copies.producers.count=1", "--set",
                                 "copies.consumers.count=2", "--set", "arms.consumer2.speed=0.5"});
  ASSERT_EQ(report["arms"].size(), 3);
  EXPECT_EQ(report["arms"][2]["name"], "consumer2");
  EXPECT_DOUBLE_EQ(report["arms"][2]["position"][0], 0.62);
  EXPECT_EQ(report["sorted"], 1);
}

TEST_F(DescribedCell, LinesThatEndInCarriageReturnsAloneAreRead) {
  Describe("# A comment\rextends: bench\rpieces: 1\r");
  EXPECT_EQ(Run()["sorted"], 1);
}

TEST_F(DescribedCell, AliasesThatRunAwayAreRefused) {
  std::string yaml = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    const std::string name = 'a' + std::to_string(i);
    yaml.append(name).append(": &").append(name).append(" [");
    for (int copy = 0; copy < 10; ++copy)
      yaml.append("*a").append(std::to_string(i - 1)).append(", ");
    yaml += "x]\n";
  }
  Describe(yaml);
  EXPECT_THAT(Errors(), HasSubstr("with its aliases written out"));
}

TEST_F(DescribedCell, TheSchemaAcceptsEveryShippedCellAndNoMisspeltKey) {
  folder_.Write("validate.py", R"(
import json, sys, jsonschema, yaml
validator = jsonschema.Draft7Validator(json.load(open("schema.json")))
for path in sys.argv[1:]:
    validator.validate(yaml.safe_load(open(path)))
print(validator.is_valid({"agents": {"a": {"plan": "a.asl"}}}), validator.is_valid({"pieces": "many"})))");
  const Command::Result result = Shell(R"(tandem schema > schema.json
    $TANDEM_PYTHON validate.py "$1"/scenarios/*/*.yaml "$1"/examples/*/*.yaml "$1"/assets/starter/*.yaml)");
  EXPECT_EQ(result.out, "False False\n");
}

TEST_F(DescribedCell, AnArmLoadsWithMeshesFromAPackageAndLimitsFromTheScenario) {
  CopyUr5e("my robot/urdf/arm.urdf");
  folder_.Edit("my robot/urdf/arm.urdf", R"(<cylinder radius="0.075" length="0.02"/>)",
               R"(<mesh filename="package://shop/socle é.obj"/>)");
  folder_.Edit("my robot/urdf/arm.urdf", R"(acceleration="10" jerk="5000")", "");
  const std::string start =
      "extends: bench\npieces: 2\narms: {panda: {robot: {urdf: my robot/urdf/arm.urdf";
  Describe(start + "}}}");
  EXPECT_THAT(Errors(), AllOf(HasSubstr("arm.urdf:"), HasSubstr("error: ")));
  Describe(start + ", limits: {acceleration: 8, jerk: 4e3}}}}");
  EXPECT_THAT(Errors(), HasSubstr("cannot read the mesh 'package://shop/socle é.obj'"));
  folder_.Write("shop/socle é.obj", BoxMesh(0.15, 0.15, 0.02));
  EXPECT_EQ(Run()["sorted"], 2);
}

TEST_F(DescribedCell, AXacroFileIsToldHowToBecomeUrdf) {
  CopyUr5e("arm.urdf.xacro");
  Describe("extends: bench\narms: {panda: {robot: arm.urdf.xacro}}");
  EXPECT_THAT(Errors(), HasSubstr("run `xacro '"));
}

TEST_F(DescribedCell, PiecesOfAMeshAndOfANotchedOutlineAreFedAndKnown) {
  folder_.Write("brick.obj", BoxMesh(52, 22, 20));
  Describe(R"(
    extends: bench
    pieces: 6
    shapes:
      brick: {mesh: brick.obj, scale: 1e-3}
      ell: {height: 2cm, outline: [[0, 0], [6cm, 0], [6cm, 25mm], [25mm, 25mm], [25mm, 6cm], [0, 6cm]]}
    feeders: {feeder: {shapes: [brick, ell], scatter: 2cm}}
    bins: {squares: {shape: brick}, circles: {shape: ell}})");
  EXPECT_EQ(Run()["sorted"], 6);
  EXPECT_THAT(result_.out, AllOf(HasSubstr("brick in squares"), HasSubstr("ell in circles")));
}

TEST_F(DescribedCell, ANotchedShapeIsTaughtFromAColourPicture) {
  constexpr int kSide = 400;
  std::string picture = "P6 400 400 255\n";
  for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
    const int u = pixel % kSide - 160;
    const int v = pixel / kSide - 160;
    const bool is_ell = std::min(u, v) >= 0 && std::min(u, v) < 30 && std::max(u, v) < 80;
    picture += is_ell ? "\xd0\x20\x20" : "\xa0\xa0\xa0";
  }
  folder_.Write("ell.ppm", picture);
  const Command::Result lesson = Tandem({"teach", "ell", folder_ / "ell.ppm", "--diameter", "8cm"});
  EXPECT_EQ(std::ranges::count(lesson.out, '['), 6) << lesson.out << lesson.err;
  Describe(
      "extends: bench\npieces: 1\nfeeders: {feeder: {shapes: [ell], scatter: 0}}\nbins: {squares: "
      "{shape: "
      "ell}}\n" +
      lesson.out);
  EXPECT_EQ(Run()["sorted"], 1);
}

TEST_F(DescribedCell, AShapeTaughtInMidRunIsSortedFromThenOn) {
  Describe(R"(
    extends: bench
    pieces: 3
    shapes:
      arrow:
        taught: false
        height: 25mm
        outline: [[28mm, 0], [0, 24mm], [0, 12mm], [-24mm, 12mm], [-24mm, -12mm], [0, -12mm], [0, -24mm]]
    feeders: {feeder: {shapes: [arrow]}}
    bins: {squares: {shape: arrow}})");
  WatchedRun run({folder_.path()});
  run.Break("belief holding(unknown)");
  ASSERT_NE(run.Continue(), "");
  run.Break("belief piece(feeder, unknown, _)");
  while (run.status.time() < 2'000'000'000) ASSERT_NE(run.Continue(), "");
  const Command::Result lesson =
      Tandem({"teach", "arrow", "--place", "feeder", "--pid", run.pid()});
  EXPECT_THAT(lesson.out, HasSubstr("height: 25mm"));
  const Command::Result result = run.Finish();
  EXPECT_THAT(result.out, AllOf(::testing::StartsWith("[sorter] put a unknown in rejects"),
                                ::testing::EndsWith("put a arrow in squares\n")));
}

TEST_F(DescribedCell, AWristCameraOnceCalibratedGuidesTheGeneralActions) {
  Describe(R"(
    extends: bench
    pieces: 1
    patience: 10s
    agents: {sorter: {plans: by_hand.asl}}
    cameras:
      overhead: none
      wrist: {arm: panda, at: [9cm, 0, 2cm], flaws: {shift: [8mm, -5mm, 0], turn: [0, 2deg, 1deg]}})");
  folder_.Write("by_hand.asl", R"(!go.
    +!go : .in_reach(feeder) & not .in_reach(2, 0, 0) <-
        .look(feeder); .seen(feeder, Shape, _, pose(X, Y, Z, _));
        .move_to(X, Y, Z + 0.1); .touch(X, Y, Z); .grip;
        ?bin(Bin, Shape); .move_to(Bin); .tool_pose(BinX, BinY, _, _);
        .touch(BinX, BinY, Z); .let_go; .park.)");
  Run({}, 1);
  EXPECT_THAT(result_.err, HasSubstr("missed_grasp"));
  EXPECT_THAT(Tandem({"check", folder_.path()}).err,
              HasSubstr("warning: when panda is parked, wrist does not see feeder"));
  ASSERT_EQ(Tandem({"calibrate", folder_.path(), "--out", folder_ / "wrist.yaml"}).status, 0);
  EXPECT_EQ(Run({"--set", "cameras.wrist.calibration=" + folder_ / "wrist.yaml"})["sorted"], 1);
}

TEST_F(DescribedCell, NewWritesOneThatPassesItsTestAndOverwritesNothing) {
  const Command::Result result = Shell(R"(
    for from in $(tandem list | grep -E '^(kitting|factory-human) ' | cut -d' ' -f1); do
      tandem new "$from" --from "$from" > /dev/null
      tandem check "./$from"
    done
    tandem new mine && tandem test mine && tandem test kitting && tandem new mine)");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, AllOf(HasSubstr("ok     ./mine/tests/goal.yaml"),
                                HasSubstr("ok     ./kitting/tests/goal.yaml"),
                                HasSubstr("there is something here already")));
}

TEST_F(DescribedCell, NewCopiesAnythingThatIsShippedUnderAnotherName) {
  const Command::Result result = Shell(R"(
    for from in $(tandem list | cut -d' ' -f1); do
      tandem new "my-$from" --from "$from"
      tandem check "my-$from"
    done
    tandem run my-orchard --headless)");
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out, HasSubstr("my-soccer-learning/soccer-learning.mas2j: no errors found"));
}

TEST_F(DescribedCell, NewCopiesACellIntoAFolderDeepInsideItOnlyOnce) {
  const Command::Result result = Shell(R"(
    tandem new mine
    mkdir mine/variants
    tandem new mine/variants/slow --from mine
    test -f mine/variants/slow/sorter.asl
    test ! -e mine/variants/slow/variants/slow)");
  EXPECT_EQ(result.status, 0) << result.out;
}

}  // namespace
}  // namespace tandem::testing
