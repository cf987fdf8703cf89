#pragma once

#include <CLI/CLI.hpp>

#include "vision/detect/picture.h"

namespace tandem::vision {

/// Gives the option for the image.
inline CLI::Option* AddPictureFlags(CLI::App& app, PictureOptions& options) {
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
  return app.add_option("IMAGE", options.image, "A picture of pieces on a table, from above")
      ->type_name("");
}

}  // namespace tandem::vision
