// The structural specification: roles, groups and how they are related.

#include <system_error>

#include <fmt/format.h>

#include "agents/organisation/xml/element.h"

namespace tandem::organisation {
namespace {

constexpr std::size_t kMostRoles = 500;
constexpr std::size_t kMostGroups = 500;
constexpr int kMaxGroupDepth = 40;

class StructureReader {
 public:
  StructureReader(const agentspeak::SourceFinder& find, Specification& whole)
      : find_(find), whole_(whole) {}

  void Read(const Element& structure) {
    structure.Allow({}, {"role-definitions", "link-types", "group-specification"});
    ReadRoles(structure.Listed("role-definitions", "role"));
    for (const Element& type : structure.Listed("link-types", "link-type")) {
      type.Allow({"id"});
      link_types_.push_back(type.Required("id"));
    }
    if (const auto group = structure.AtMostOne("group-specification")) {
      whole_.group = ReadGroup(*group, {}, 1);
    }
  }

 private:
  std::string Define(const Element& role) {
    const std::string name = role.Required("id");
    if (name != Specification::kRootRole) whole_.ancestors[name].insert(Specification::kRootRole);
    if (whole_.ancestors.size() > kMostRoles) {
      role.Fail(fmt::format("an organisation has at most {} roles", kMostRoles));
    }
    return name;
  }

  [[nodiscard]] std::string KnownRole(const Element& element, const char* attribute) const {
    std::string role = element.Required(attribute);
    if (whole_.ancestors.contains(role)) return role;
    element.Fail("there is no role " + role, Suggest(role, whole_.Roles()));
  }

  void ReadRoles(const std::vector<Element>& roles) {
    for (const Element& role : roles) {
      role.Allow({"id"}, {"extends"});
      Define(role);
      for (const Element& parent : role.All("extends")) parent.Allow({"role"});
    }
    for (const Element& role : roles) {
      for (const Element& parent : role.All("extends")) Extend(role.Required("id"), parent);
    }
  }

  void Extend(const std::string& role, const Element& extends) {
    const std::string parent = KnownRole(extends, "role");
    if (whole_.IsA(parent, role)) extends.Fail(role + " would descend from itself");
    if (whole_.IsA(role, parent)) return;
    std::set<std::string> gained = whole_.ancestors.at(parent);
    gained.insert(parent);
    for (auto& [heir, ancestors] : whole_.ancestors) {
      if (heir == role || ancestors.contains(role)) ancestors.insert(gained.begin(), gained.end());
    }
  }

  GroupSpec ReadGroup(const Element& element, const GroupSpec& parent, int depth) {
    element.Allow({"id", "min", "max", "monitoring-scheme"},
                  {"roles", "links", "subgroups", "formation-constraints"});
    GroupSpec group{.name = element.Required("id"),
                    .properties = element.ReadProperties(),
                    .position = element.position()};
    if (!groups_.insert(group.name).second) element.Fail("there is already a group " + group.name);
    if (depth > kMaxGroupDepth || groups_.size() > kMostGroups) {
      element.Fail(
          fmt::format("there may be {} groups, nested {} deep", kMostGroups, kMaxGroupDepth));
    }
    element.Read(group.instances);
    for (const Element& role : element.Listed("roles", "role")) {
      role.Allow({"id", "min", "max"});
      const std::string name = Define(role);
      if (FindNamed(group.roles, name) != nullptr)
        role.Fail("the group already has the role " + name);
      role.Read(group.roles.emplace_back(GroupSpec::Role{name, {}, role.position()}).players);
    }
    std::ranges::copy_if(parent.links, back_inserter(group.links), &Relation::extends_to_subgroups);
    std::ranges::copy_if(parent.compatibilities, back_inserter(group.compatibilities),
                         &Relation::extends_to_subgroups);

    // A relation may name a role that only a subgroup defines, so those names are checked last.
    std::vector<Element> relations = element.Listed("links", "link");
    for (const Element& link : relations) group.links.push_back(ReadLink(link));
    const std::vector<Element> constraints = element.All("formation-constraints");
    for (const Element& list : constraints) {
      list.Allow({}, {"cardinality", "compatibility"});
      for (const Element& each : list.All("compatibility")) {
        group.compatibilities.push_back(ReadRelation(relations.emplace_back(each)));
      }
    }
    for (const Element& list : element.All("subgroups")) ReadSubgroups(list, group, depth + 1);
    for (const Element& list : constraints) {
      for (const Element& each : list.All("cardinality")) ReadCardinality(each, group);
    }
    for (const Element& relation : relations) {
      for (const char* end : {"from", "to"}) static_cast<void>(KnownRole(relation, end));
    }
    return group;
  }

  void ReadSubgroups(const Element& list, GroupSpec& group, int depth) {
    list.Allow({}, {"group-specification", "include-group-specification"});
    for (const Element& include : list.All("include-group-specification")) {
      include.Allow({"uri"});
      try {
        const SourceFile read = find_(include.Required("uri"), include.position().file.name());
        const SourceFile& file = whole_.files.try_emplace(read.name, read).first->second;
        group.subgroups.push_back(
            ReadGroup(Element::Load(file, "group-specification"), group, depth));
      } catch (const std::system_error& error) {
        include.Fail(error.what(), "the path is taken from the folder of this file");
      }
    }
    for (const Element& each : list.All("group-specification")) {
      group.subgroups.push_back(ReadGroup(each, group, depth));
    }
  }

  static Relation ReadRelation(const Element& element) {
    element.Allow({"from", "to", "type", "scope", "extends-subgroups", "bi-dir"});
    const auto is_set = [&](const char* flag) {
      return element.OneOf(flag, {"false", "true"}) == "true";
    };
    return {element.Required("from"),
            element.Required("to"),
            element.Optional("type"),
            element.OneOf("scope", {"intra-group", "inter-group"}) == "inter-group",
            is_set("extends-subgroups"),
            is_set("bi-dir")};
  }

  [[nodiscard]] Relation ReadLink(const Element& element) const {
    Relation link = ReadRelation(element);
    if (std::ranges::count(link_types_, element.Required("type")) == 0) {
      element.Fail("there is no type of link " + link.type, Suggest(link.type, link_types_));
    }
    return link;
  }

  // As in Moise, one for a role that the group lacks has no effect.
  void ReadCardinality(const Element& element, GroupSpec& group) const {
    element.Allow({"object", "id", "min", "max"});
    const std::string name = element.Required("id");
    if (element.OneOf("object", {"role", "group"}) == "role") {
      GroupSpec::Role* role = FindNamed(group.roles, KnownRole(element, "id"));
      if (role != nullptr) element.Read(role->players);
      return;
    }
    if (GroupSpec* subgroup = FindNamed(group.subgroups, name))
      return element.Read(subgroup->instances);
    element.Fail(group.name + " has no subgroup " + name, Suggest(name, NamesOf(group.subgroups)));
  }

  const agentspeak::SourceFinder& find_;
  Specification& whole_;
  std::vector<std::string> link_types_ = {"acquaintance", "communication", "authority"};
  std::set<std::string> groups_;
};

}  // namespace

void ReadStructure(const Element& structure, const agentspeak::SourceFinder& find,
                   Specification& whole) {
  StructureReader(find, whole).Read(structure);
}

}  // namespace tandem::organisation
