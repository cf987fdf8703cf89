#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/logic/symbol.h"

namespace tandem {

/// A term is of the wrong kind for its use, or past a limit. In a plan, this fails the goal.
class LogicError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An immutable value of the logic. Copies share their parts, so they are cheap, and so a term and
/// its copies belong to one thread. Accessors expect the kind that their comment names.
///
/// A *pattern* is a term as written in a plan or a rule, with slots where its variables are.
/// `Bindings` turns a pattern into a *value*, in which what is still unknown is a variable.
class Term {
 public:
  enum class Kind : std::uint8_t {
    kNone,  ///< No term at all: the default, and what an unbound variable holds.
    kNumber,
    kAtom,
    kEmptyList,
    kSlot,
    // The kinds from here on live in a shared node.
    kString,
    kList,        ///< A head and a tail.
    kStructure,   ///< A functor with arguments, annotations or both.
    kExpression,  ///< A structure that stands for its result, such as `X + 1`.
    kVariable,
  };

  /// How deeply terms may nest. A list's length does not count.
  static constexpr std::uint32_t kMaxDepth = 500;
  /// @throws LogicError if `depth` is past that limit.
  static void CheckDepth(std::uint32_t depth) {
    if (depth > kMaxDepth) ThrowTooDeep();
  }

  Term() = default;
  Term(const Term& other) noexcept : tag_(other.tag_), data_(other.data_) {
    if (shared()) ++data_.node->references;
  }
  Term(Term&& other) noexcept : tag_(std::exchange(other.tag_, {})), data_(other.data_) {}
  Term& operator=(Term other) noexcept {
    std::swap(tag_, other.tag_);
    std::swap(data_, other.data_);
    return *this;
  }
  ~Term() {
    if (shared() && --data_.node->references == 0) Destroy(*this);
  }

  static Term Number(double value) { return {{.kind = Kind::kNumber}, {.number = value}}; }
  static Term Atom(Symbol name) {
    return {{.kind = Kind::kAtom, .op = name.op(0)}, {.symbol = name.entry_}};
  }
  static Term Atom(std::string_view name) { return Atom(Symbol(name)); }
  static Term String(std::string_view text);
  static Term EmptyList() { return {{.kind = Kind::kEmptyList}, {}}; }
  static Term Cons(Term head, Term tail);
  static Term List(std::span<const Term> items, Term tail = EmptyList());
  /// A new variable, distinct from every other. The name is only for people.
  static Term Variable(Symbol name);
  static Term Variable(std::string_view name = "_") { return Variable(Symbol(name)); }
  static Term Slot(std::uint32_t index, Symbol name) {
    return {{.kind = Kind::kSlot, .ground = false, .count = index}, {.symbol = name.entry_}};
  }

  /// With no arguments and no annotations, this is an atom.
  /// @param annotations A sorted list without repeats; `annotations.h` keeps them so.
  static Term Structure(Symbol functor, std::span<const Term> args, Term annotations = EmptyList());
  static Term Expression(Symbol functor, std::span<const Term> args);

  /// This structure or expression, with `map(part)` in place of each argument.
  template <std::invocable<const Term&> Map>
  [[nodiscard]] Term Rebuilt(Map&& map, Term annotations) const;

  [[nodiscard]] Kind kind() const { return tag_.kind; }
  explicit operator bool() const { return kind() != Kind::kNone; }
  [[nodiscard]] bool is_number() const { return kind() == Kind::kNumber; }
  [[nodiscard]] bool is_string() const { return kind() == Kind::kString; }
  [[nodiscard]] bool is_atom() const { return kind() == Kind::kAtom; }
  [[nodiscard]] bool is_literal() const { return is_atom() || kind() == Kind::kStructure; }
  [[nodiscard]] bool is_cons() const { return kind() == Kind::kList; }
  [[nodiscard]] bool is_list() const { return is_cons() || kind() == Kind::kEmptyList; }
  [[nodiscard]] bool is_variable() const { return kind() == Kind::kVariable; }
  /// Whether it is free of variables, slots and expressions.
  [[nodiscard]] bool is_ground() const { return tag_.ground; }
  [[nodiscard]] Operator op() const { return tag_.op; }

  /// Of a number.
  [[nodiscard]] double number() const { return data_.number; }
  /// Of a string.
  [[nodiscard]] std::string_view string() const {
    return {reinterpret_cast<const char*>(parts() + 1), data_.node->size};
  }
  /// Of a slot.
  [[nodiscard]] std::uint32_t slot() const { return tag_.count; }
  /// Of a literal or an expression; also the name of a variable or a slot.
  [[nodiscard]] Symbol functor() const {
    return Symbol(shared() ? data_.node->functor : data_.symbol);
  }
  /// Of any term. A list that is not empty has two: its head and its tail.
  [[nodiscard]] std::span<const Term> args() const {
    return compound() ? std::span<const Term>(parts() + 1, data_.node->size)
                      : std::span<const Term>();
  }
  [[nodiscard]] std::size_t arity() const { return args().size(); }
  [[nodiscard]] const Term& operator[](std::size_t index) const { return parts()[index + 1]; }
  /// Of a list that is not empty.
  [[nodiscard]] const Term& head() const { return (*this)[0]; }
  [[nodiscard]] const Term& tail() const { return (*this)[1]; }
  /// Of any term, as a list.
  [[nodiscard]] const Term& annotations() const {
    return kind() == Kind::kStructure ? *parts() : kNoAnnotations;
  }

  /// The items of a list, for a range-based loop. An open tail is left out.
  class Items;
  [[nodiscard]] Items items() const;

  /// Whether both are one node, as a variable and its copies are.
  [[nodiscard]] bool SharesNodeWith(const Term& other) const {
    return shared() && other.shared() && data_.node == other.data_.node;
  }

  /// AgentSpeak's order: numbers, strings, lists, literals, variables.
  friend std::weak_ordering operator<=>(const Term& a, const Term& b);
  friend bool operator==(const Term& a, const Term& b);

 private:
  friend class Bindings;

  // One allocation: this header, then a term (a structure's annotations, or a variable's value),
  // then `size` arguments or characters.
  struct alignas(double) Node {
    std::uint32_t references;
    std::uint32_t size;
    union {
      const Symbol::Entry* functor;
      Node* next_dead;
    };
  };

  // Kept beside the pointer, so that most questions about a term touch no node.
  struct Tag {
    Kind kind = Kind::kNone;
    bool ground = true;
    Operator op = Operator::kNone;
    std::uint32_t count = 0;  // A slot's index, or how deeply a compound term nests.
  };

  union Data {
    double number;
    const Symbol::Entry* symbol;
    Node* node;
  };

  Term(Tag tag, Data data) : tag_(tag), data_(data) {}

  static Term Allocate(Kind kind, const Symbol::Entry* functor, std::size_t size);
  static Term Compound(Kind kind, Symbol functor, std::span<const Term> args, Term annotations);
  [[noreturn]] static void ThrowTooDeep();
  void Seal();
  static void Destroy(const Term& last_owner) noexcept;

  [[nodiscard]] bool shared() const { return kind() >= Kind::kString; }
  [[nodiscard]] bool compound() const { return kind() >= Kind::kList && !is_variable(); }
  [[nodiscard]] std::uint32_t depth() const { return compound() ? tag_.count : 0; }
  [[nodiscard]] Term* parts() const { return reinterpret_cast<Term*>(data_.node + 1); }
  [[nodiscard]] Term& binding() const { return *parts(); }

  static const Term kNoAnnotations;

  Tag tag_;
  Data data_{};
};

class Term::Items {
 public:
  explicit Items(const Term& list) : cell_(&list) {}
  [[nodiscard]] Items begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  const Term& operator*() const { return cell_->head(); }
  void operator++() { cell_ = &cell_->tail(); }
  bool operator==(std::default_sentinel_t /*end*/) const { return !cell_->is_cons(); }

 private:
  const Term* cell_;
};

inline Term::Items Term::items() const { return Items(*this); }

template <std::invocable<const Term&> Map>
Term Term::Rebuilt(Map&& map, Term annotations) const {
  const std::span<const Term> from = args();
  if (from.empty() && is_literal()) return Structure(functor(), {}, std::move(annotations));
  Term result = Allocate(kind(), data_.node->functor, from.size());
  Term* to = result.parts();
  *to = std::move(annotations);
  for (const Term& arg : from) *++to = map(arg);
  result.Seal();
  return result;
}

/// The items of a list, copied out. An open tail is left out.
[[nodiscard]] std::vector<Term> ToVector(const Term& list);

/// Equal terms hash alike. Annotations play no part.
[[nodiscard]] std::size_t Hash(const Term& term);

/// AgentSpeak text that reads back as an equal term.
[[nodiscard]] std::string ToString(const Term& term);
/// The same, cut short with "..." after `most` bytes. It takes no longer than that needs.
[[nodiscard]] std::string Abbreviate(const Term& term, std::size_t most);
/// Like `ToString`, but a string or an atom gives its bare characters.
[[nodiscard]] std::string ToText(const Term& term);
std::ostream& operator<<(std::ostream& stream, const Term& term);

/// What `Literal` makes of a C++ value: text is an atom, so use `Term::String` for a string.
inline Term ToTerm(Term term) { return term; }
inline Term ToTerm(double number) { return Term::Number(number); }
inline Term ToTerm(std::string_view name) { return Term::Atom(name); }
template <class T>
Term ToTerm(const std::vector<T>& items) {
  Term list = Term::EmptyList();
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    list = Term::Cons(ToTerm(*item), std::move(list));
  }
  return list;
}

/// `Literal("at", "arm1", 0.5)` is `at(arm1,0.5)`.
template <class... Args>
[[nodiscard]] Term Literal(std::string_view functor, const Args&... args) {
  const std::array<Term, sizeof...(Args)> terms = {ToTerm(args)...};
  return Term::Structure(Symbol(functor), terms);
}

}  // namespace tandem
