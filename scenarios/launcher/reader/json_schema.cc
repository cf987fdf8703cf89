// No key is required here, since any may come from a template or from a scenario that is extended.

#include <nlohmann/json.hpp>

#include "scenarios/launcher/reader/value_type.h"

namespace tandem::launcher {
namespace {

using Json = nlohmann::ordered_json;
using Kind = ValueType::Kind;

Json AnyOf(const Json& one, const Json& other) { return {{"anyOf", Json::array({one, other})}}; }

// A number, or text that is one with a unit.
Json SchemaOfQuantity(const ValueType& type) {
  std::string units;
  for (const ValueType::Unit& unit : type.units()) units.append("|").append(unit.suffix);
  const Json bare = {{"type", type.kind == Kind::kInteger ? "integer" : "number"},
                     {"minimum", type.least},
                     {"maximum", type.most}};
  const std::string pattern =
      R"(^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)? *()" + units + ")$";
  return AnyOf(bare, {{"type", "string"}, {"pattern", pattern}});
}

Json SchemaOf(const ValueType& type);

Json SchemaOfMap(const ValueType& type) {
  Json properties = {{"<<", {{"description", "Keys to take from another map"}}}};
  for (const ValueType::Key& key : type.keys) {
    Json& property = properties[std::string(key.name)] = {{"description", key.help}};
    property.update(SchemaOf(key.type));
  }
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

Json SchemaOf(const ValueType& type) {
  switch (type.kind) {
    case Kind::kText: return {{"type", Json::array({"string", "number"})}};
    case Kind::kChoice: return {{"enum", type.choices}};
    case Kind::kTruth: return {{"type", "boolean"}};
    case Kind::kList:
      return {{"type", "array"},
              {"items", SchemaOf(type.parts[0])},
              {"minItems", static_cast<int>(type.least)},
              {"maxItems", static_cast<int>(type.most)}};
    case Kind::kNamed:
      return {{"type", "object"},
              {"additionalProperties", AnyOf(SchemaOf(type.parts[0]), {{"const", "none"}})}};
    case Kind::kMap: return SchemaOfMap(type);
    case Kind::kEither: return AnyOf(SchemaOf(type.parts[0]), SchemaOf(type.parts[1]));
    default: return SchemaOfQuantity(type);
  }
}

}  // namespace

std::string JsonSchemaOf(const ValueType& type, std::string_view title) {
  Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
  schema.update(SchemaOf(type));
  return schema.dump(1) + '\n';
}

}  // namespace tandem::launcher
