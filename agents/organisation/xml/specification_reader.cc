// A Moise file as a whole, and its norms.

#include "agents/agentspeak/parser.h"
#include "agents/organisation/xml/element.h"

namespace tandem::organisation {
namespace {

constexpr const char* kWithoutNpl = "say it with <norm> elements, or in the agents' plans";

Term ReadCondition(const Element& norm) {
  const std::string text = norm.Optional("condition");
  if (text.empty() || text == "true") return {};
  if (text.starts_with('#')) norm.Fail("Tandem does not run NPL's conditions yet", kWithoutNpl);
  try {
    return agentspeak::ParseTerm("norm(A, Gr, S, (" + text + "\n))");
  } catch (const InputError&) {
    norm.Fail("this condition is not a formula", "write it as a plan's context is written");
  }
}

// A mission is named alone, or as `scheme.mission`.
void AddNorm(const Element& element, Specification& whole) {
  element.Allow({"id", "type", "role", "mission", "condition", "time-constraint"});
  static_cast<void>(element.Required("type"));
  Norm norm{.name = element.Required("id"),
            .obliges = element.OneOf("type", {"obligation", "permission"}) == "obligation",
            .role = element.Required("role"),
            .condition = ReadCondition(element),
            .time_limit = element.Limit("time-constraint")};
  if (!whole.ancestors.contains(norm.role)) {
    element.Fail("there is no role " + norm.role, Suggest(norm.role, whole.Roles()));
  }
  const std::string wanted = element.Required("mission");
  std::vector<std::string> known;
  for (const SchemeSpec& scheme : whole.schemes) {
    for (const MissionSpec& mission : scheme.missions) {
      known.push_back(mission.name);
      if (wanted != mission.name && wanted != scheme.name + '.' + mission.name) continue;
      norm.scheme = scheme.name;
      norm.mission = mission.name;
      whole.norms.push_back(norm);
    }
  }
  if (norm.mission.empty()) element.Fail("there is no mission " + wanted, Suggest(wanted, known));
}

void ReadNorms(const Element& norms, Specification& whole) {
  norms.Allow({}, {"norm", "npl-norms"});
  for (const Element& program : norms.All("npl-norms")) {
    if (program.text().find_first_not_of(" \t\r\n") == std::string::npos) continue;
    program.Fail("Tandem does not run NPL norms yet", kWithoutNpl);
  }
  whole.management = norms.ReadProperties();
  for (const Element& norm : norms.All("norm")) AddNorm(norm, whole);
}

}  // namespace

Specification ReadSpecification(const SourceFile& file, const agentspeak::SourceFinder& find) {
  const Element root = Element::Load(file, "organisational-specification");
  root.Allow({"id", "os-version"},
             {"structural-specification", "functional-specification", "normative-specification"});
  Specification whole{.name = root.Required("id"), .files = {{file.name, file}}};
  if (const auto part = root.AtMostOne("structural-specification"))
    ReadStructure(*part, find, whole);
  if (const auto part = root.AtMostOne("functional-specification")) ReadSchemes(*part, whole);
  if (const auto part = root.AtMostOne("normative-specification")) ReadNorms(*part, whole);
  return whole;
}

}  // namespace tandem::organisation
