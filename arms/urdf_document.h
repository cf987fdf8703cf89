#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <pugixml.hpp>
#include <urdf_model/model.h>

namespace tandem::arms {

/// The text of a URDF file, read twice: by urdfdom for what it means, and by pugixml for where each
/// element stands and for the attributes that urdfdom ignores.
class UrdfDocument {
 public:
  /// `text` must outlive the document.
  /// @throws UrdfError if the text is too large, is not XML, or draws any error from urdfdom.
  explicit UrdfDocument(std::string_view text);

  [[nodiscard]] const urdf::ModelInterface& model() const { return *model_; }

  [[nodiscard]] pugi::xml_node robot() const { return xml_.child("robot"); }
  [[nodiscard]] pugi::xml_node ElementOf(const urdf::Link& link) const;
  [[nodiscard]] pugi::xml_node ElementOf(const urdf::Joint& joint) const;

  /// The value of an attribute that must be there, and be a finite number above zero.
  [[nodiscard]] double PositiveNumber(pugi::xml_node element, const char* attribute) const;

  /// Throws a UrdfError that points at `element`.
  [[noreturn]] void Fail(pugi::xml_node element, const std::string& cause) const;

 private:
  void ParseXml();
  void ParseModel();
  void CheckNesting(pugi::xml_node element, int depth) const;
  [[noreturn]] void FailAt(size_t offset, const std::string& cause) const;

  std::string_view text_;
  pugi::xml_document xml_;
  std::shared_ptr<const urdf::ModelInterface> model_;
};

}  // namespace tandem::arms
