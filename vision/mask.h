#pragma once

#include <vector>

#include <opencv2/core/mat.hpp>

namespace tandem::vision {

/// A connected part of a mask, with some room around it.
struct Blob {
  cv::Rect box;    ///< Where `mask` lies in the whole.
  cv::Mat1b mask;  ///< Of the size of `box`.
};

/// Two neighbouring pixels, between which the boundary of a blob passes.
struct Crack {
  cv::Point inside;
  cv::Point outside;  ///< May be one pixel beyond the mask.

  [[nodiscard]] cv::Point2d middle() const { return cv::Point2d(inside + outside) / 2; }
};

/// The blobs whose outline encloses at least `min_area` pixels and whose sides are at most
/// `max_side`, each with `margin` pixels around it as far as the mask reaches.
[[nodiscard]] std::vector<Blob> FindBlobs(const cv::Mat1b& mask, double min_area, double max_side,
                                          int margin);

/// The outer boundary of the largest blob, clockwise on the screen; empty for an empty mask.
[[nodiscard]] std::vector<Crack> TraceBoundary(const cv::Mat1b& mask);

/// The outward unit normal of `boundary` at its crack `i`, with the pixel steps smoothed away.
[[nodiscard]] cv::Point2d NormalAt(const std::vector<Crack>& boundary, size_t i);

/// The diameter in pixels of the largest disc that fits in `mask`, pinholes aside.
[[nodiscard]] double InscribedWidth(const cv::Mat1b& mask);

/// `mask` with every pixel set that is within `pixels` of a set one in both x and y.
[[nodiscard]] cv::Mat1b Grown(const cv::Mat1b& mask, int pixels);

/// The median of `values`, which must not be empty.
[[nodiscard]] float Median(std::vector<float> values);

/// The median of `image` over `mask`, which must not be empty.
[[nodiscard]] float Median(const cv::Mat1f& image, const cv::Mat1b& mask);

/// The median of each channel over `mask`, which must not be empty.
[[nodiscard]] cv::Vec3f MedianColour(const cv::Mat3f& colour, const cv::Mat1b& mask);

}  // namespace tandem::vision
