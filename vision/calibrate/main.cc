// The process of `tandem calibrate --images`, which has read the user's flags and passes them on as
// OUTPUT COLUMNS ROWS SQUARE IMAGE...

#include <fstream>
#include <iostream>
#include <span>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "vision/calibrate/find_board.h"
#include "vision/calibrate/fit.h"
#include "vision/calibration_file.h"

namespace tandem::vision {
namespace {

Calibration FitToImages(std::span<const std::string> files, const Board& board) {
  std::vector<View> views;
  cv::Size size;
  for (const std::string& file : files) {
    // A camera's pixels do not turn with the way that it is held.
    const cv::Mat3b image = cv::imread(file, cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION);
    if (image.empty()) throw std::runtime_error(file + " cannot be read as an image");
    if (!size.empty() && image.size() != size) {
      throw std::runtime_error(fmt::format("{} is {}x{}, and the images before it are {}x{}", file,
                                           image.cols, image.rows, size.width, size.height));
    }
    size = image.size();
    if (auto corners = FindBoard(image, board)) {
      views.push_back({*std::move(corners)});
    } else {
      fmt::print(stderr, "{}: warning: the whole board is not to be seen\n", file);
    }
  }
  return FitIntrinsics(views, board, size.width, size.height);
}

void CalibrateLens(std::span<const std::string> words) {
  constexpr std::size_t kWordsBeforeImages = 4;
  if (words.size() <= kWordsBeforeImages) {
    throw std::runtime_error("this program is for `tandem` to start");
  }
  const Board board{std::stoi(words[1]), std::stoi(words[2]), std::stod(words[3])};
  const Calibration lens = FitToImages(words.subspan(kWordsBeforeImages), board);
  if (!(std::ofstream(words[0]) << ToYaml(lens) << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + words[0]);
  }
  fmt::print("Wrote {}. The error is {:.2f} mm, on points that were not used for the fit.\n",
             words[0], 1e3 * lens.error.value());
}

}  // namespace
}  // namespace tandem::vision

int main(int argc, char** argv) {
  try {
    tandem::vision::CalibrateLens(std::vector<std::string>(argv + 1, argv + argc));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
