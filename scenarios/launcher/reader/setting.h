#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agents/agentspeak/diagnostic.h"
#include "scenarios/launcher/reader/value_type.h"

namespace YAML {
class Node;
}

namespace tandem::launcher {

/// What `--set` was given: YAML text for each dotted path, such as `arms.arm1.speed`.
using Overrides = std::map<std::string, std::string>;

/// The hint for a file that cannot be read.
inline constexpr const char* kFromItsFolder =
    "in a scenario, the path is taken from the scenario's folder";

/// Which copy of a template a value is part of.
struct Stamp {
  std::optional<int> number;  ///< What `<i>` stands for.
  double x = 0;               ///< The copy's origin.
  double y = 0;
  int quarter_turns = 0;
};

/// One value in a YAML file, which knows where it was written and what it should be.
/// Asking for it as something that it is not throws `InputError` with that place.
class Setting {
 public:
  static constexpr std::size_t kMostItems = 1000;

  using Entries = std::vector<std::pair<std::string, Setting>>;

  /// The whole of `file`, with `overrides` standing in for what they name. `type` must outlive it.
  static Setting Load(SourceFile file, const ValueType& type, Overrides overrides = {});

  /// This, laid over `base`: two maps are merged key by key, and anything else takes its place.
  [[nodiscard]] Setting Over(const Setting& base) const;
  /// This, as the top of a file whose values all have that stamp.
  [[nodiscard]] Setting Stamped(const Stamp& stamp) const;
  /// As the files have it, whatever the command line says.
  [[nodiscard]] Setting WithoutOverrides() const;
  [[nodiscard]] const Stamp& stamp() const { return stamp_; }
  [[nodiscard]] const SourceFile& file() const { return *file_; }

  /// The dotted path from the top of the file.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string Report(std::string_view message, std::string_view hint,
                                   std::string_view severity = "error") const;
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

  /// Whether it is the name, in a copy, of a neighbour beyond the end of the row.
  [[nodiscard]] bool IsOffTheEnd(const std::vector<std::string>& known) const;

  // Each of these is held to its type.
  [[nodiscard]] std::string Choice() const { return OneOf(type_->choices, type_->noun); }
  [[nodiscard]] bool Truth() const { return Choice() == "true"; }
  [[nodiscard]] int Integer() const;
  /// In SI units.
  [[nodiscard]] double Number() const { return Number(type_->least, type_->most); }
  /// The same, and within a narrower range.
  [[nodiscard]] double Number(double least, double most) const;
  [[nodiscard]] std::vector<Setting> Items() const;
  /// Its items, or itself alone if it is one word or number.
  [[nodiscard]] std::vector<Setting> OneOrMany() const;

  /// The value of `key` in a map, whatever other keys it has.
  [[nodiscard]] std::optional<Setting> Find(const std::string& key) const;
  /// A map from names of the user's choosing, in the order written, but for those that are `none`.
  [[nodiscard]] Entries Named() const;
  /// The same, for names that need not be atoms.
  [[nodiscard]] Entries Labelled() const;

 private:
  friend class Section;

  struct Entry;

  Setting(std::shared_ptr<const SourceFile> file, std::shared_ptr<const Overrides> overrides,
          const YAML::Node& node, const ValueType& type, std::string path);

  [[nodiscard]] Setting Child(const YAML::Node& node, const ValueType& type,
                              std::string path) const;
  [[nodiscard]] std::vector<Entry> Keyed() const;
  [[nodiscard]] std::vector<Entry> Written() const;
  void ApplyOverrides(std::vector<Entry>& entries) const;
  void Merge(const YAML::Node& merged, std::vector<Entry>& entries) const;
  [[noreturn]] void WrongType(std::string_view expected, std::string_view hint) const;

  std::shared_ptr<const SourceFile> file_;
  std::shared_ptr<const Overrides> overrides_;
  std::shared_ptr<const YAML::Node> node_;
  std::shared_ptr<const Setting> base_;
  const ValueType* type_;
  Stamp stamp_;
  std::string path_;
  int line_ = 1;
  int column_ = 1;
};

/// A map whose keys are fixed. Any other key is a mistake, and is reported before anything is read.
class Section {
 public:
  /// @param except Keys of its type that make no sense in this case.
  explicit Section(Setting setting, const std::vector<std::string>& except = {});

  [[nodiscard]] Setting Required(const std::string& key) const;
  [[nodiscard]] std::optional<Setting> Optional(const std::string& key) const;
  /// Nothing if the key is absent.
  [[nodiscard]] std::vector<Setting> Items(const std::string& key) const;
  [[nodiscard]] Setting::Entries Named(const std::string& key) const;
  /// The items of a list of names, each of which is one of `known`.
  [[nodiscard]] std::vector<Setting> Among(const std::string& key,
                                           const std::vector<std::string>& known,
                                           std::string_view kind) const;
  /// Leaves `value` as it is if the key is absent.
  void Read(const std::string& key, double& value) const;

 private:
  Setting setting_;
  std::map<std::string, Setting> values_;
};

}  // namespace tandem::launcher
