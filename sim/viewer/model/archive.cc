#include "sim/viewer/model/archive.h"

namespace tandem::viewer {
namespace {

class RecordedArchive final : public Archive {
 public:
  explicit RecordedArchive(const std::filesystem::path& file) : playback_(file) {}

  [[nodiscard]] std::uint64_t last() const override { return playback_.last(); }
  [[nodiscard]] Time TimeOf(std::uint64_t number) const override {
    return playback_.TimeOf(number);
  }
  [[nodiscard]] std::uint64_t NumberAt(Time time) const override {
    return playback_.NumberAt(time);
  }
  const Board& Seek(std::uint64_t number) override { return playback_.Seek(number); }
  [[nodiscard]] std::vector<Observation> History(const Query& query) const override {
    return playback_.History(query);
  }

 private:
  recording::Playback playback_;
};

}  // namespace

std::unique_ptr<Archive> OpenRecording(const std::filesystem::path& file) {
  return std::make_unique<RecordedArchive>(file);
}

}  // namespace tandem::viewer
