#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "agents/observation/control.pb.h"
#include "sim/viewer/model/archive.h"

namespace tandem::viewer {

/// What a live run has told the viewer. It is in memory, so that the latest news can be queried at
/// once and a viewer that is killed leaves nothing behind. When it is full it forgets the oldest.
class Journal final : public Archive {
 public:
  static constexpr std::size_t kDefaultBytes = std::size_t{400} << 20;

  explicit Journal(std::size_t most_bytes = kDefaultBytes) : most_bytes_(most_bytes) {}

  /// Gives it the next number.
  void Append(Observation observation);
  /// A whole bulletin also ends the states that it lacks.
  void Append(const observed::Bulletin& bulletin);

  [[nodiscard]] const Board& present() const { return present_; }
  /// How many observations have been forgotten. A seek goes no further back.
  [[nodiscard]] std::uint64_t forgotten() const { return pages_.empty() ? 0 : pages_[0].before; }

  [[nodiscard]] std::uint64_t last() const override { return last_; }
  [[nodiscard]] Time TimeOf(std::uint64_t number) const override;
  [[nodiscard]] std::uint64_t NumberAt(Time time) const override;
  const Board& Seek(std::uint64_t number) override;
  [[nodiscard]] std::vector<Observation> History(const Query& query) const override;

 private:
  /// A stretch of the run, which can be read without those before it.
  struct Page {
    std::uint64_t before = 0;  ///< The number of the observation before its first.
    Board opening;
    std::vector<Observation> observations;
    std::map<std::string, std::vector<std::uint32_t>> indices_by_topic;
    std::size_t bytes = 0;
  };

  void TurnPage();
  void Replace(const observed::Bulletin& whole);
  [[nodiscard]] const Page& PageOf(std::uint64_t number) const;

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::deque<Page> pages_;
  std::uint64_t last_ = 0;
  Board present_;
  Board past_;
  std::uint64_t past_number_ = 0;
};

}  // namespace tandem::viewer
