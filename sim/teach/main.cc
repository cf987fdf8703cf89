// `tandem teach`: makes a shape from a picture of one piece.

#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "agents/logic/names.h"
#include "common/command_line.h"
#include "sim/teach/classroom.h"
#include "vision/contour_detector.h"
#include "vision/detect/flags.h"
#include "vision/length.h"
#include "vision/outline.h"
#include "vision/projection.h"
#include "vision/tracing.h"
#include "vision/verdict.h"

namespace tandem::teach {
namespace {

struct Options : vision::PictureOptions {
  std::string name;
  std::optional<std::string> diameter;
  std::optional<std::string> place;
  std::optional<int> pid;
  bool running = false;
};

struct Lesson {
  vision::Polygon outline;
  double height;
};

void Describe(CLI::App& app, Options& options) {
  app.add_option("NAME", options.name, "What plans are to call the shape")
      ->required()
      ->type_name("");
  CLI::Option* image = AddPictureFlags(app, options);
  app.add_option("--diameter", options.diameter,
                 "Of the circle round the piece, if the camera has no pose")
      ->type_name("LENGTH");
  app.add_flag("--running", options.running, "Teach it to your running cell too");
  app.add_option("--place", options.place,
                 "In place of IMAGE: wait for it there, in your running cell")
      ->type_name("NAME")
      ->excludes(image, "--diameter");
  app.add_option("--pid", options.pid, "Which `tandem run` to teach, if you have several")
      ->type_name("PID");
  app.footer(
      "Example:\n  tandem teach star star.jpg --diameter 54mm --height 25mm >> scenario.yaml");
}

std::vector<vision::Detection> StrangersIn(const vision::Picture& picture) {
  auto [pieces, rejected] = vision::ContourDetector().Detect(picture.frame, picture.search);
  std::erase_if(
      pieces, [](const vision::Detection& piece) { return piece.shape != vision::kUnknownShape; });
  // By colour alone, a deeply notched patch is no piece until its shape is known.
  std::erase_if(rejected,
                [](const vision::Rejection& r) { return r.reason != vision::kNoClearOutline; });
  if (!pieces.empty() || rejected.empty()) return pieces;
  const vision::Rejection largest = std::ranges::max(rejected, {}, [](const vision::Rejection& r) {
    return std::abs(vision::SignedArea(r.contour));
  });
  const double pixel = PixelSizeAt(picture.frame.camera, largest.p_WP);
  return {{.contour = largest.contour,
           .p_WP = largest.p_WP,
           .radius = pixel * vision::MomentsOf(largest.contour).radius}};
}

Lesson LessonFrom(const vision::Detection& piece, const vision::Picture& picture) {
  return {TraceOutline(piece, picture.frame.camera), piece.p_WP.z() - picture.search.surface_z};
}

Lesson LearnFromFile(const Options& options) {
  if (options.image.empty()) throw CLI::ValidationError("give an IMAGE, or --place");
  const vision::Picture picture = LoadPicture(options);
  const std::vector<vision::Detection> pieces = StrangersIn(picture);
  if (pieces.size() != 1) {
    throw std::runtime_error(fmt::format(
        "{}: it shows {} pieces of no built-in shape, and one is needed\nhint: `tandem detect "
        "--draw` shows what is found, and --region and --size narrow it down",
        options.image, pieces.size()));
  }
  Lesson lesson = LessonFrom(pieces.front(), picture);
  if (!picture.has_pose && !options.diameter) {
    throw CLI::ValidationError(
        "the picture has no scale: give --diameter, or --camera with a pose");
  }
  if (!options.diameter) return lesson;
  const double diameter = vision::ParseLength(*options.diameter).value_or(0);
  if (diameter <= 0) throw CLI::ValidationError("--diameter", "expected a length, as in 54mm");
  const double scale = diameter / 2 / vision::MomentsOf(lesson.outline).radius;
  for (Eigen::Vector2d& corner : lesson.outline) corner *= scale;
  return lesson;
}

Lesson LearnFromCell(const std::string& place, Classroom& cell) {
  for (bool is_first = true;; is_first = false) {
    const std::optional<vision::Picture> picture = cell.LookAt(place);
    const auto pieces = picture ? StrangersIn(*picture) : std::vector<vision::Detection>();
    if (pieces.size() == 1) return LessonFrom(pieces.front(), *picture);
    if (is_first) fmt::print(stderr, "Waiting for one piece of no built-in shape on {}.\n", place);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

void Run(const Options& options) {
  const std::string& name = options.name;
  const auto& built_in = vision::BuiltInShapes();
  if (name.empty() || NameLength(name) != name.size() || WordLength(name) != name.size() ||
      IsKeyword(name) || name == vision::kUnknownShape ||
      std::ranges::count(built_in, name, &vision::Shape::name) > 0) {
    throw CLI::ValidationError("NAME", "expected a new name that starts with a to z, as in star");
  }
  std::optional<Classroom> cell;
  if (options.running || options.place || options.pid) cell.emplace(options.pid);
  const Lesson lesson =
      options.place ? LearnFromCell(*options.place, *cell) : LearnFromFile(options);
  if (cell) cell->Teach(name, lesson.outline);

  std::vector<std::string> corners;
  for (const Eigen::Vector2d& p : lesson.outline) {
    corners.push_back(fmt::format("[{:.1f}mm, {:.1f}mm]", 1e3 * p.x(), 1e3 * p.y()));
  }
  fmt::print("shapes:\n  {}:\n    height: {:.0f}mm\n    outline:\n      - {}\n", name,
             1e3 * lesson.height, fmt::join(corners, "\n      - "));
  if (cell) fmt::print(stderr, "The running cell now knows {}.\n", name);
}

}  // namespace
}  // namespace tandem::teach

int main(int argc, char** argv) {
  CLI::App app("Makes a shape from a picture of one piece, and prints it for scenario.yaml.",
               "tandem teach");
  tandem::teach::Options options;
  tandem::teach::Describe(app, options);
  try {
    return tandem::RunCommand(app, argc, argv, [&] {
      tandem::teach::Run(options);
      return tandem::kDone;
    });
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return tandem::kBadInput;
  }
}
