// `tandem detect`: finds the pieces in an image file.

#include <iostream>
#include <optional>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "vision/calibration_file.h"
#include "vision/contour_detector.h"
#include "vision/detect/assumed_camera.h"
#include "vision/detect/camera_file.h"
#include "vision/detect/drawing.h"
#include "vision/detect/files.h"
#include "vision/detect/limits.h"
#include "vision/detect/report.h"
#include "vision/length.h"
#include "vision/lens.h"

namespace tandem::vision {
namespace {

constexpr int kBadInput = 2;

struct Options {
  std::string image;
  std::optional<std::string> depth;
  std::optional<std::string> camera;
  std::optional<std::string> draw;
  std::optional<std::string> region;
  std::optional<std::string> size;
  std::string height = "30mm";
  bool json = false;
};

void Describe(CLI::App& app, Options& options) {
  app.add_option("IMAGE", options.image, "A picture of pieces on a table, from above")
      ->required()
      ->type_name("");
  app.add_option("--depth", options.depth, "16-bit millimetres, aligned with IMAGE")
      ->type_name("PNG");
  app.add_option("--camera", options.camera,
                 "The lens, as JSON or YAML; a pose in it adds x, y and z")
      ->type_name("FILE");
  app.add_option("--region", options.region,
                 "Where to look: pixels, or the world's x and y with a pose")
      ->type_name("X0,Y0,X1,Y1");
  app.add_option("--size", options.size,
                 "How far across pieces are: pixels, or lengths with a pose")
      ->type_name("MIN,MAX");
  app.add_option("--height", options.height, "How tall pieces are taken to be without --depth")
      ->type_name("LENGTH")
      ->capture_default_str();
  app.add_flag("--json", options.json, "Print JSON instead of a table");
  app.add_option("--draw", options.draw, "Save IMAGE with what was found and rejected drawn on it")
      ->type_name("OUT.png");
  app.footer(
      "Example:\n"
      "  tandem detect table.png --depth depth.png --camera camera.json --draw found.png");
}

void RequireImageSize(const std::string& path, const cv::Size& size, const Options& options,
                      const cv::Size& image) {
  if (size == image) return;
  throw FileError(path, fmt::format("its width and height are {}x{}, but {} is {}x{}", size.width,
                                    size.height, options.image, image.width, image.height));
}

Calibration LoadCalibration(const std::string& path) {
  if (path.ends_with(".yaml") || path.ends_with(".yml")) return ReadCalibration(path);
  return {.camera = ParseCamera(ReadBytes(path), path), .has_pose = true};
}

Frame LoadFrame(const Options& options, const std::optional<Calibration>& calibration) {
  Frame frame{.colour = ReadColour(options.image)};
  const cv::Size size = frame.colour.size();
  if (options.depth) {
    frame.depth = ReadDepth(*options.depth);
    RequireImageSize(*options.depth, frame.depth.size(), options, size);
  }
  if (calibration) {
    const CameraModel& camera = calibration->camera;
    RequireImageSize(*options.camera, {camera.width, camera.height}, options, size);
    frame = Rectifier(*calibration)(frame);
  } else {
    frame.camera = AssumedLens(size);
  }
  if (!calibration || !calibration->has_pose) {
    frame.camera.X_WC = AssumedPose(frame.camera, frame.depth);
  }
  return frame;
}

double PieceHeight(const std::string& text, const CameraModel& camera) {
  const std::optional<double> height = ParseLength(text);
  if (!height || *height < 0) {
    throw std::invalid_argument(
        fmt::format("--height: '{}' is not a height; try 30mm, 3cm or 0.03m", text));
  }
  if (*height >= camera.X_WC.translation().z()) {
    throw std::invalid_argument(
        fmt::format("--height: {:g} m is not below the camera; give a unit, as in 30mm", *height));
  }
  return *height;
}

void Run(const Options& options) {
  std::optional<Calibration> calibration;
  if (options.camera) calibration = LoadCalibration(*options.camera);
  const bool has_pose = calibration && calibration->has_pose;
  const Frame frame = LoadFrame(options, calibration);
  Search search = has_pose ? Search() : SearchAtAnyScale(frame.camera);
  search.assumed_height = PieceHeight(options.height, frame.camera);
  if (options.region) LimitRegion(*options.region, frame.camera, has_pose, search);
  if (options.size) LimitSize(*options.size, frame.camera, has_pose, search);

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
    app.parse(argc, argv);
    tandem::vision::Run(options);
    return 0;
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    std::cerr << "error: " << error.what() << "\nhint: see `tandem detect --help`\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  return tandem::vision::kBadInput;
}
