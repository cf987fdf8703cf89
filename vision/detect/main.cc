// `tandem detect`: finds the pieces in an image file.

#include <iostream>
#include <optional>

#include "common/command_line.h"
#include "vision/contour_detector.h"
#include "vision/detect/drawing.h"
#include "vision/detect/files.h"
#include "vision/detect/flags.h"
#include "vision/detect/report.h"

namespace tandem::vision {
namespace {

struct Options : PictureOptions {
  std::optional<std::string> draw;
  bool json = false;
};

void Describe(CLI::App& app, Options& options) {
  AddPictureFlags(app, options)->required();
  app.add_flag("--json", options.json, "Print JSON instead of a table");
  app.add_option("--draw", options.draw, "Save IMAGE with what was found and rejected drawn on it")
      ->type_name("OUT.png");
  app.footer(
      "Example:\n"
      "  tandem detect table.png --depth depth.png --camera camera.json --draw found.png");
}

void Run(const Options& options) {
  const auto [frame, search, has_pose] = LoadPicture(options);
  const Findings findings = ContourDetector().Detect(frame, search);
  if (options.draw) WriteImage(*options.draw, Draw(frame, findings));
  const auto coordinates = has_pose ? Coordinates::kImageAndWorld : Coordinates::kImage;
  std::cout << (options.json ? AsJson : AsTable)(findings.pieces, coordinates);
}

}  // namespace
}  // namespace tandem::vision

int main(int argc, char** argv) {
  CLI::App app("Finds each piece in an image, with its shape, centroid and angle.",
               "tandem detect");
  tandem::vision::Options options;
  tandem::vision::Describe(app, options);
  try {
    return tandem::RunCommand(app, argc, argv, [&] {
      tandem::vision::Run(options);
      return tandem::kDone;
    });
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return tandem::kBadInput;
  }
}
