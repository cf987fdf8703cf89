#include "sim/viewer/model/label_layout.h"

#include <algorithm>

namespace tandem::viewer {

std::optional<Area> LabelLayout::Place(const Area& subject, float width, float height, Side side) {
  if (!subject.Overlaps(picture_) || width > picture_.width || height > picture_.height)
    return std::nullopt;
  const float centred = subject.left + (subject.width - width) / 2;
  const float level = subject.top + (subject.height - height) / 2;
  for (const float gap : {0.0F, height / 2, height + 1}) {
    const float below = subject.bottom() + gap;
    const float above = subject.top - height - gap;
    const float after = subject.right() + gap;
    const float before = subject.left - width - gap;
    for (const auto& [left, top] : {std::pair(centred, side == Side::kBelow ? below : above),
                                    {after, level},
                                    {before, level},
                                    {centred, side == Side::kBelow ? above : below},
                                    {subject.left, below},
                                    {subject.right() - width, below}}) {
      const Area area{std::clamp(left, picture_.left, picture_.right() - width),
                      std::clamp(top, picture_.top, picture_.bottom() - height), width, height};
      if (std::ranges::none_of(taken_, [&](const Area& other) { return other.Overlaps(area); }))
        return taken_.emplace_back(area);
    }
  }
  return std::nullopt;
}

}  // namespace tandem::viewer
