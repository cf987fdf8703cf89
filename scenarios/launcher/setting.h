#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agents/agentspeak/diagnostic.h"

namespace YAML {
class Node;
}

namespace tandem::launcher {

/// What `--set` was given: YAML text for each dotted path, such as `arms.arm1.speed`.
using Overrides = std::map<std::string, std::string>;

/// One value in a YAML file, which knows where it was written.
/// Asking for it as something that it is not throws `InputError` with that place.
class Setting {
 public:
  static constexpr std::size_t kMostItems = 1000;

  using Entries = std::vector<std::pair<std::string, Setting>>;

  /// The whole of `file`, with `overrides` standing in for what they name.
  static Setting Load(SourceFile file, Overrides overrides);

  /// This, laid over `base`: two maps are merged key by key, and anything else takes its place.
  [[nodiscard]] Setting Over(const Setting& base) const;
  [[nodiscard]] const SourceFile& file() const { return *file_; }

  /// The dotted path from the top of the file.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[noreturn]] void Fail(std::string_view message, std::string_view hint) const;

  /// Whether it is one word or number, rather than a list or a map.
  [[nodiscard]] bool IsScalar() const;
  [[nodiscard]] std::string Text() const;
  /// Letters, digits and underscores, so that plans can write it as an atom.
  [[nodiscard]] std::string Name() const;
  /// One of `known`. @param kind What they are, as in "there is no `kind` called x".
  [[nodiscard]] std::string OneOf(const std::vector<std::string>& known,
                                  std::string_view kind) const;
  /// From the file's folder, or for an override from the working directory.
  [[nodiscard]] std::filesystem::path Path() const;

  // Each of these must lie from `least` to `most`, in SI units.
  [[nodiscard]] int Integer(int least, int most) const;
  [[nodiscard]] double Number(double least, double most) const;
  [[nodiscard]] double Length(double least, double most) const;
  [[nodiscard]] double Angle(double least, double most) const;
  [[nodiscard]] double Seconds(double least, double most) const;
  /// From 0 to 1, or in per cent.
  [[nodiscard]] double Share() const;

  [[nodiscard]] std::vector<Setting> Items(std::size_t least = 0,
                                           std::size_t most = kMostItems) const;
  /// The value of `key` in a map, whatever other keys it has.
  [[nodiscard]] std::optional<Setting> Find(const std::string& key) const;
  /// A map from names of the user's choosing, in the order written.
  [[nodiscard]] Entries Named() const;

 private:
  friend class Section;

  struct Unit {
    std::string_view suffix;
    double size;
  };
  struct Entry;

  Setting(std::shared_ptr<const SourceFile> file, std::shared_ptr<const Overrides> overrides,
          const YAML::Node& node, std::string path);

  [[nodiscard]] Setting Child(const YAML::Node& node, std::string path) const;
  [[nodiscard]] std::vector<Entry> Keyed() const;
  [[nodiscard]] std::vector<Entry> Written() const;
  void ApplyOverrides(std::vector<Entry>& entries) const;
  [[nodiscard]] double Quantity(std::initializer_list<Unit> units, std::string_view kind,
                                double least, double most) const;
  [[noreturn]] void WrongType(std::string_view expected, std::string_view hint) const;

  std::shared_ptr<const SourceFile> file_;
  std::shared_ptr<const Overrides> overrides_;
  std::shared_ptr<const YAML::Node> node_;
  std::shared_ptr<const Setting> base_;
  std::string path_;
  int line_ = 1;
  int column_ = 1;
};

/// A map whose keys are fixed. Any other key is a mistake, and is reported before anything is read.
class Section {
 public:
  Section(Setting setting, const std::vector<std::string>& keys);

  [[nodiscard]] Setting Required(const std::string& key) const;
  [[nodiscard]] std::optional<Setting> Optional(const std::string& key) const;
  /// Nothing if the key is absent.
  [[nodiscard]] std::vector<Setting> Items(const std::string& key) const;
  [[nodiscard]] Setting::Entries Named(const std::string& key) const;

 private:
  Setting setting_;
  std::map<std::string, Setting> values_;
};

}  // namespace tandem::launcher
