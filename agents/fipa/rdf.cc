// `fipa-rdf0`: actions, propositions and objects in RDF's XML. Elements are known by their local
// names, in any case, since peers agree on neither prefixes nor capitals.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "agents/fipa/expression.h"
#include "agents/fipa/languages.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::fipa {
namespace {

using Node = pugi::xml_node;

std::string_view LocalPart(std::string_view name) { return name.substr(name.find(':') + 1); }
std::string KindOf(Node node) { return Lowered(LocalPart(node.name())); }

pugi::xml_attribute AttributeOf(Node node, std::string_view name) {
  return node.find_attribute([&](auto each) { return Lowered(LocalPart(each.name())) == name; });
}

std::vector<Node> ElementsIn(Node node) {
  std::vector<Node> elements;
  std::ranges::copy_if(node.children(), std::back_inserter(elements),
                       [](Node child) { return child.type() == pugi::node_element; });
  return elements;
}

Node PropertyOf(Node node, std::string_view name) {
  return node.find_child([&](Node child) { return KindOf(child) == name; });
}

[[noreturn]] void RejectNode(Node node, std::string_view cause) {
  Expression{.offset = static_cast<std::size_t>(node.offset_debug())}.Reject(cause);
}

Node RequiredOf(Node node, std::string_view name) {
  const Node property = PropertyOf(node, name);
  if (!property) RejectNode(node, fmt::format("this {} has no {}", node.name(), name));
  return property;
}

// A resource is named by what follows its namespace.
std::string NameIn(Node property) {
  const std::string_view uri = AttributeOf(property, "resource").value();
  if (uri.empty()) return property.text().get();
  return std::string(uri.substr(uri.starts_with('#') ? 1 : uri.find_last_of("#/") + 1));
}

Term ReadResource(Node node, int depth);

Term ReadValue(Node property, int depth) {
  if (const std::string_view uri = AttributeOf(property, "resource").value(); !uri.empty()) {
    return Term::Atom(uri.substr(uri.starts_with('#') ? 1 : 0));
  }
  const std::vector<Node> inner = ElementsIn(property);
  if (!inner.empty()) return ReadResource(inner[0], depth + 1);
  const std::string_view text = property.text().get();
  const std::string_view type = AttributeOf(property, "datatype").value();
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number = !type.empty() && !type.ends_with("string") && error == std::errc() &&
                         end == text.data() + text.size() && std::isfinite(number);
  return is_number ? Term::Number(number) : Term::String(text);
}

Term ReadAction(Node node, int depth) {
  const Node argument = PropertyOf(node, "argument");
  const Term act = Term::Structure(Symbol(NameIn(RequiredOf(node, "act"))),
                                   MembersOf(argument ? ReadValue(argument, depth) : Term()));
  Term action = Literal("action", NameIn(RequiredOf(node, "actor")), act);
  if (const Node result = PropertyOf(node, "result")) {
    return Literal("result", action, ReadValue(result, depth));
  }
  return PropertyOf(node, "done").text().as_bool() ? Literal("done", action) : action;
}

Term ReadProposition(Node node, int depth) {
  const bool is_denied = !PropertyOf(node, "belief").text().as_bool(true);
  return Literal((is_denied ? "~" : "") + NameIn(RequiredOf(node, "predicate")),
                 ReadValue(RequiredOf(node, "subject"), depth),
                 ReadValue(RequiredOf(node, "object"), depth));
}

Term ReadObject(Node node, int depth) {
  std::string type(KindOf(node) == "description" ? "description" : LocalPart(node.name()));
  std::vector<Term> arguments;
  std::vector<Term> slots;
  for (const char* name : {"about", "id"}) {
    if (const auto given = AttributeOf(node, name)) {
      slots.push_back(Literal(name, Term::String(given.value())));
    }
  }
  for (const Node property : ElementsIn(node)) {
    const std::string_view name = property.name();
    if (name == "rdf:value") return ReadValue(property, depth);
    if (name == "rdf:type") {
      type = NameIn(property);
    } else if (name == "rdf:li" || name.starts_with("rdf:_")) {
      arguments.push_back(ReadValue(property, depth));
    } else {
      slots.push_back(Literal(LocalPart(name), ReadValue(property, depth)));
    }
  }
  return Term::Structure(Symbol(type), arguments, SetOf(std::move(slots)));
}

Term ReadResource(Node node, int depth) {
  if (depth == Expression::kDeepest) RejectNode(node, "it nests too deeply");
  const std::string kind = KindOf(node);
  if (kind == "action") return ReadAction(node, depth);
  if (kind == "proposition" || kind == "statement") return ReadProposition(node, depth);
  if (kind != "seq" && kind != "bag" && kind != "alt") return ReadObject(node, depth);
  std::vector<Term> members;
  for (const Node item : ElementsIn(node)) members.push_back(ReadValue(item, depth));
  return kind == "seq" ? Term::List(members) : Literal("set", members);
}

// XML has no way to write most control characters.
std::string XmlText(const Term& term, std::string_view text) {
  const auto is_barred = [](unsigned char each) {
    return each < ' ' && each != '\t' && each != '\n' && each != '\r';
  };
  if (std::ranges::any_of(text, is_barred)) CannotWrite("RDF", term);
  return std::string(text);
}

void PointAt(Node property, const Term& named, Symbol name) {
  property.append_attribute("rdf:resource") = ('#' + XmlText(named, name.name())).c_str();
}

void WriteResource(Node parent, const Term& term);

void WriteValue(Node property, const Term& value) {
  if (value.is_atom()) return PointAt(property, value, value.functor());
  if (value.is_number()) {
    property.append_attribute("rdf:datatype") = "http://www.w3.org/2001/XMLSchema#double";
    property.text() = WriteNumber(value.number()).c_str();
  } else if (value.is_string()) {
    property.text() = XmlText(value, value.string()).c_str();
  } else {
    WriteResource(property, value);
  }
}

bool IsPlainAction(const Term& term) {
  return IsLiteral(term, "action", 2) && term[1].is_literal() &&
         term[1].annotations().is_empty_list() &&
         (term[0].is_atom() || IsLiteral(term[0], "agent-identifier", 0));
}

Node WriteAction(Node parent, const Term& action) {
  Node node = parent.append_child("fipa:Action");
  node.append_child("fipa:actor").text() = XmlText(action, AgentIn(action[0])).c_str();
  node.append_child("fipa:act").text() = XmlText(action, action[1].functor().name()).c_str();
  if (action[1].arity() > 0) {
    WriteValue(node.append_child("fipa:argument"), Term::List(action[1].args()));
  }
  return node;
}

void WriteProposition(Node parent, const Term& literal, bool holds) {
  Node node = parent.append_child("fipa:Proposition");
  WriteValue(node.append_child("rdf:subject"), literal[0]);
  PointAt(node.append_child("rdf:predicate"), literal, literal.functor().Negated(false));
  WriteValue(node.append_child("rdf:object"), literal[1]);
  node.append_child("fipa:belief").text() = holds != literal.functor().negated();
}

bool IsXmlName(std::string_view name) {
  const auto is_letter = [](char each) { return 'a' <= (each | 0x20) && (each | 0x20) <= 'z'; };
  return !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, [&](char each) {
    return is_letter(each) || ('0' <= each && each <= '9') || each == '-' || each == '_';
  });
}

void WriteObject(Node parent, const Term& literal) {
  Node node = parent.append_child("rdf:Description");
  if (!IsLiteral(literal, "description", 0)) {
    PointAt(node.append_child("rdf:type"), literal, literal.functor());
  }
  for (const Term& argument : literal.args()) WriteValue(node.append_child("rdf:li"), argument);
  for (const auto& [name, value] : SlotsToWrite(literal)) {
    if (!IsXmlName(name)) CannotWrite("RDF", literal);
    if (name == "about" && value.is_string() && !node.attribute("rdf:about")) {
      node.append_attribute("rdf:about") = XmlText(value, value.string()).c_str();
    } else {
      WriteValue(node.append_child(name.c_str()), value);
    }
  }
}

bool IsTriple(const Term& term) {
  return term.is_literal() && term.arity() == 2 && SlotsToWrite(term).empty() &&
         !term.functor().has_space() && !term.functor().Negated(false).negated();
}

void WriteResource(Node parent, const Term& term) {
  if (term.is_list() || (IsLiteral(term, "set", 1) && term[0].is_list())) {
    if (!term.is_ground()) CannotWrite("RDF", term);
    Node node = parent.append_child(term.is_list() ? "rdf:Seq" : "rdf:Bag");
    for (const Term& member : MembersOf(term)) WriteValue(node.append_child("rdf:li"), member);
  } else if (term.is_number() || term.is_string()) {
    WriteValue(parent.append_child("rdf:Description").append_child("rdf:value"), term);
  } else if (!term.is_literal()) {
    CannotWrite("RDF", term);
  } else if (IsPlainAction(term)) {
    WriteAction(parent, term);
  } else if ((IsLiteral(term, "done", 1) || IsLiteral(term, "result", 2)) &&
             IsPlainAction(term[0])) {
    Node node = WriteAction(parent, term[0]);
    node.append_child("fipa:done").text() = true;
    if (term.arity() == 2) WriteValue(node.append_child("fipa:result"), term[1]);
  } else if (IsLiteral(term, "not", 1) && IsTriple(term[0])) {
    WriteProposition(parent, term[0], /*holds=*/false);
  } else if (IsTriple(term)) {
    WriteProposition(parent, term, /*holds=*/true);
  } else {
    WriteObject(parent, term);
  }
}

}  // namespace

std::vector<Term> ReadRdf(std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(),
                           pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!parsed) {
    Expression{.offset = static_cast<std::size_t>(parsed.offset)}.Reject(parsed.description());
  }
  const Node root = document.document_element();
  if (KindOf(root) != "rdf") RejectNode(root, "expected rdf:RDF");
  std::vector<Term> expressions;
  for (const Node node : ElementsIn(root)) expressions.push_back(ReadResource(node, 0));
  return expressions;
}

std::string WriteRdf(std::span<const Term> expressions) {
  pugi::xml_document document;
  Node root = document.append_child("rdf:RDF");
  root.append_attribute("xmlns:rdf") = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  root.append_attribute("xmlns:fipa") = "http://www.fipa.org/schemas/fipa-rdf0#";
  root.append_attribute("xmlns") = "urn:tandem:slot#";
  for (const Term& expression : expressions) WriteResource(root, expression);
  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  return std::move(text).str();
}

}  // namespace tandem::fipa
