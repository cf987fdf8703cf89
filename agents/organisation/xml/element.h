#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "agents/organisation/specification.h"

namespace tandem::organisation {

/// An element of a Moise file, which knows where it is written. Each mistake throws `InputError`
/// with that place.
class Element {
 public:
  static constexpr int kMaxDepth = 120;
  static constexpr int kMostElements = 20'000;
  using Words = std::initializer_list<const char*>;

  /// The file's root, which must be called `tag`. `file` must outlive it.
  static Element Load(const SourceFile& file, std::string_view tag);

  /// Less any prefix of a namespace.
  [[nodiscard]] std::string_view tag() const;
  [[nodiscard]] SourcePosition position() const;
  [[nodiscard]] std::string text() const { return node_.text().get(); }
  [[noreturn]] void Fail(std::string_view message, std::string_view hint = "") const;

  /// Any other attribute or child is a mistake, most likely of spelling.
  void Allow(Words attributes, Words children = {}) const;
  [[nodiscard]] std::vector<Element> All(std::string_view child) const;
  /// The children of that name of its children called `list`.
  [[nodiscard]] std::vector<Element> Listed(const char* list, const char* child) const;
  [[nodiscard]] std::optional<Element> AtMostOne(std::string_view child) const;

  /// Empty if it is absent.
  [[nodiscard]] std::string Optional(const char* attribute) const;
  [[nodiscard]] std::string Required(const char* attribute) const;
  /// The first of `choices` if it is absent.
  [[nodiscard]] std::string OneOf(const char* attribute, Words choices) const;
  [[nodiscard]] std::optional<int> Count(const char* attribute) const;
  [[nodiscard]] TimeLimit Limit(const char* attribute) const;
  /// Takes `min` and `max` where they are given.
  void Read(Cardinality& cardinality) const;
  [[nodiscard]] Properties ReadProperties() const;

 private:
  struct Document;

  Element(std::shared_ptr<const Document> document, pugi::xml_node node)
      : document_(std::move(document)), node_(node) {}

  std::shared_ptr<const Document> document_;
  pugi::xml_node node_;
};

// The two halves of a file. Each adds to `whole`.
void ReadStructure(const Element& structure, const agentspeak::SourceFinder& find,
                   Specification& whole);
void ReadSchemes(const Element& functions, Specification& whole);

}  // namespace tandem::organisation
