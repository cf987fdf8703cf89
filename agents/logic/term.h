#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/logic/node_pool.h"
#include "agents/logic/symbol.h"

namespace tandem {

class Collection;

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
    kCollection,  ///< See `collection.h`.
    kList,        ///< A head and a tail.
    kStructure,   ///< A functor with arguments, annotations or both.
    kExpression,  ///< A structure that stands for its result, such as `X + 1`.
    kVariable,
  };

  /// How deeply terms may nest. A list's length does not count.
  static constexpr std::uint32_t kMaxDepth = 500;
  /// The most items that one step may gather into a list. A string may have 8 bytes for each.
  static constexpr std::size_t kMaxSize = std::size_t{1} << 23;
  /// @throws LogicError if `depth` is past `kMaxDepth`.
  static void CheckDepth(std::uint32_t depth) {
    if (depth > kMaxDepth) ThrowTooDeep();
  }

  Term() = default;
  Term(const Term& other) noexcept : tag_(other.tag_), data_(other.data_) {
    if (shared()) ++data_.node->references;
  }
  Term(Term&& other) noexcept : tag_(std::exchange(other.tag_, {})), data_(other.data_) {}
  Term& operator=(const Term& other) noexcept {
    if (other.shared()) ++other.data_.node->references;
    return Become(other.tag_, other.data_);
  }
  Term& operator=(Term&& other) noexcept {
    return Become(std::exchange(other.tag_, {}), other.data_);
  }
  ~Term() { Release(tag_, data_); }
  /// Makes it no term.
  void Clear() noexcept { Release(std::exchange(tag_, {}), data_); }

  static Term Number(double value) { return {Tag(Kind::kNumber), {.number = value}}; }
  static Term Atom(Symbol name) {
    return {Tag(Kind::kAtom, 0, name.op(0)), {.symbol = name.entry_}};
  }
  static Term Atom(std::string_view name) { return Atom(Symbol(name)); }
  static Term String(std::string_view text);
  static Term EmptyList() { return {Tag(Kind::kEmptyList), {}}; }
  static Term Cons(Term head, Term tail);
  static Term List(std::span<const Term> items, Term tail = EmptyList());
  /// A new variable, distinct from every other. The name is only for people.
  static Term Variable(Symbol name);
  static Term Variable(std::string_view name) { return Variable(Symbol(name)); }
  static Term Variable() { return Variable("_"_sym); }
  static Term Holding(std::unique_ptr<Collection> collection);
  static Term Slot(std::uint32_t index, Symbol name) {
    return {Tag(Kind::kSlot, kOpen).WithSlot(index), {.symbol = name.entry_}};
  }

  /// With no arguments and no annotations, this is an atom.
  /// @param annotations A sorted list without repeats; `annotations.h` keeps them so.
  static Term Structure(Symbol functor, std::span<const Term> args, Term annotations = EmptyList());
  static Term Expression(Symbol functor, std::span<const Term> args);

  /// This structure or expression, with `map(part)` in place of each argument.
  template <std::invocable<const Term&> Map>
  [[nodiscard]] Term Rebuilt(Map&& map, Term annotations) const;

  [[nodiscard]] Kind kind() const { return tag_.kind(); }
  explicit operator bool() const { return kind() != Kind::kNone; }
  [[nodiscard]] bool is_number() const { return kind() == Kind::kNumber; }
  [[nodiscard]] bool is_string() const { return kind() == Kind::kString; }
  [[nodiscard]] bool is_atom() const { return kind() == Kind::kAtom; }
  [[nodiscard]] bool is_literal() const { return is_atom() || kind() == Kind::kStructure; }
  [[nodiscard]] bool is_cons() const { return kind() == Kind::kList; }
  [[nodiscard]] bool is_empty_list() const { return kind() == Kind::kEmptyList; }
  [[nodiscard]] bool is_list() const { return is_cons() || is_empty_list(); }
  [[nodiscard]] bool is_collection() const { return kind() == Kind::kCollection; }
  [[nodiscard]] bool is_expression() const { return kind() == Kind::kExpression; }
  [[nodiscard]] bool is_open_literal() const {
    return is_expression() && op() == Operator::kOpenLiteral;
  }
  [[nodiscard]] bool is_slot() const { return kind() == Kind::kSlot; }
  [[nodiscard]] bool is_variable() const { return kind() == Kind::kVariable; }
  /// Whether it is free of variables, slots and expressions.
  [[nodiscard]] bool is_ground() const { return (tag_.traits() & kOpen) == 0; }
  /// Whether it is too near the limit on nesting to be made an annotation.
  [[nodiscard]] bool nests_deeply() const { return depth() + 2 > kMaxDepth; }
  /// Whether it is a collection, or has one inside.
  [[nodiscard]] bool has_collection() const { return (tag_.traits() & kHasCollection) != 0; }
  [[nodiscard]] Operator op() const { return tag_.op(); }

  /// An equal term that `Printed` shows with no braces, as Jason does a body taken from a plan.
  [[nodiscard]] Term WithoutBraces() const;
  [[nodiscard]] bool is_without_braces() const { return (tag_.traits() & kWithoutBraces) != 0; }

  /// Of a number.
  [[nodiscard]] double number() const { return data_.number; }
  /// Of a string.
  [[nodiscard]] std::string_view string() const {
    return {reinterpret_cast<const char*>(parts() + 1), data_.node->size};
  }
  /// Of a collection.
  [[nodiscard]] Collection& collection() const { return *parts()->data_.collection; }
  /// Of a variable: what tells it from every other.
  [[nodiscard]] const void* identity() const { return data_.node; }
  /// Of a slot.
  [[nodiscard]] std::uint32_t slot() const { return tag_.slot(); }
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

  enum Trait : std::uint8_t { kOpen = 1, kHasCollection = 2, kWithoutBraces = 4 };
  class Undertaker;

  // Kept beside the pointer, so that most questions about a term touch no node. It is one word,
  // because a processor stalls when it reads a word that was written a field at a time.
  class Tag {
   public:
    constexpr Tag() : bits_(0) {}
    constexpr explicit Tag(Kind kind, unsigned traits = 0, Operator op = Operator::kNone)
        : bits_(static_cast<unsigned>(kind) | static_cast<unsigned>(op) << 8 | traits << 16) {}

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(bits_ & 0xFF); }
    [[nodiscard]] Operator op() const { return static_cast<Operator>(bits_ >> 8 & 0xFF); }
    [[nodiscard]] unsigned traits() const { return bits_ >> 16 & 0xF; }
    [[nodiscard]] std::uint32_t depth() const { return static_cast<std::uint32_t>(bits_) >> 20; }
    [[nodiscard]] std::uint32_t slot() const { return bits_ >> 32; }

    // Each adds to a field that is still zero.
    [[nodiscard]] Tag WithTraits(unsigned traits) const { return Tag(bits_ | traits << 16); }
    [[nodiscard]] Tag WithDepth(std::uint32_t depth) const { return Tag(bits_ | depth << 20); }
    [[nodiscard]] Tag WithSlot(std::uint64_t slot) const { return Tag(bits_ | slot << 32); }

   private:
    explicit Tag(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_;
  };
  union Data {
    double number;
    const Symbol::Entry* symbol;
    Node* node;
    Collection* collection;  // Only in the first part of a collection's node.
  };

  Term(Tag tag, Data data) : tag_(tag), data_(data) {}

  // It has room for `size` arguments, and as yet none.
  static Term Allocate(Tag tag, const Symbol::Entry* functor, std::size_t size, Term&& first) {
    Node* node = new (NodePool::Take(2 + size)) Node{1, 0, {functor}};
    new (node + 1) Term(std::move(first));
    return {tag, {.node = node}};
  }
  template <class Map>
  static Term Compound(Tag tag, Symbol functor, std::span<const Term> args, Map&& map,
                       Term&& annotations);
  [[noreturn]] static void ThrowTooDeep();
  // Gives it what it inherits from its parts: the union of their traits, and its depth.
  void Seal(unsigned traits, std::uint32_t depth) {
    CheckDepth(depth);
    tag_ = tag_.WithTraits(traits & (kOpen | kHasCollection)).WithDepth(depth);
  }
  static void Destroy(Kind kind, Node* node) noexcept;
  static void Release(Tag tag, Data data) noexcept {
    if (tag.kind() >= Kind::kString && --data.node->references == 0) Destroy(tag.kind(), data.node);
  }
  // What it was goes last, because the new value may be a part of it.
  Term& Become(Tag tag, Data data) noexcept {
    Release(std::exchange(tag_, tag), std::exchange(data_, data));
    return *this;
  }

  [[nodiscard]] bool shared() const { return kind() >= Kind::kString; }
  [[nodiscard]] bool compound() const { return kind() >= Kind::kList && !is_variable(); }
  [[nodiscard]] std::uint32_t depth() const { return tag_.depth(); }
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

template <class Map>
Term Term::Compound(Tag tag, Symbol functor, std::span<const Term> args, Map&& map,
                    Term&& annotations) {
  unsigned traits = annotations.tag_.traits();
  std::uint32_t depth = annotations.depth();
  Term result = Allocate(tag, functor.entry_, args.size(), std::move(annotations));
  Node* const node = result.data_.node;
  Term* place = result.parts();
  for (const Term& arg : args) {
    const Term* part = new (++place) Term(map(arg));
    ++node->size;
    traits |= part->tag_.traits();
    depth = std::max(depth, part->depth() + 1);
  }
  result.Seal(traits, depth);
  return result;
}

template <std::invocable<const Term&> Map>
Term Term::Rebuilt(Map&& map, Term annotations) const {
  if (arity() == 0 && is_literal()) return Structure(functor(), {}, std::move(annotations));
  const unsigned traits = (tag_.traits() & kWithoutBraces) | (is_expression() ? kOpen : 0);
  return Compound(Tag(kind(), traits, op()), functor(), args(), map, std::move(annotations));
}

/// The items of a list, copied out. An open tail is left out.
[[nodiscard]] std::vector<Term> ToVector(const Term& list);

/// What a list ends in: `[]`, or a variable if it is open.
[[nodiscard]] const Term& OpenTail(const Term& list);

/// Equal terms hash alike. Annotations play no part.
[[nodiscard]] std::size_t Hash(const Term& term);

/// AgentSpeak text that reads back as an equal term.
[[nodiscard]] std::string ToString(const Term& term);
/// The same, cut short with "..." after `most` bytes. It takes no longer than that needs.
[[nodiscard]] std::string Abbreviate(const Term& term, std::size_t most);
/// What `.print` shows. A string loses its quotes, and nothing inside the term is escaped.
[[nodiscard]] std::string Printed(const Term& term);
/// The same, but an atom loses its quotes too.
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
