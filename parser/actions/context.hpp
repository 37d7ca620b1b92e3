#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_set>
#include <utility>

#include "core/error.hpp"
#include "core/type.hpp"
#include "parser/parameter_value.hpp"

// Lemon keeps its values in a union, which cannot own anything. So each value lives on the heap, linked into
// a ring that the context frees if the parse ends in an exception.
namespace hq::syntax {

class Link {
 public:
  Link() = default;
  explicit Link(Link& ring);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link();

  /// Deletes all other members of the ring.
  void clear();

 private:
  Link* previous_ = this;
  Link* next_ = this;
};

template <class T>
struct Slot final : Link {
  Slot(Link& ring, T&& initial) : Link(ring), value(std::move(initial)) {}
  T value;
};

/// A value on the parser's stack. `{}` is one that was left out.
template <class T>
struct Held {
  Slot<T>* slot;

  explicit operator bool() const { return slot != nullptr; }
  T& operator*() const { return slot->value; }
  T* operator->() const { return &slot->value; }
};

/// These three use up `held`, and give an empty result for one that was left out.
template <class T>
[[gnu::noinline]] T take(Held<T> held) {
  const std::unique_ptr<Slot<T>> slot(held.slot);
  return held ? std::move(slot->value) : T{};
}

template <class T>
[[gnu::noinline]] std::optional<T> take_optional(Held<T> held) {
  return held ? std::optional<T>(take(held)) : std::nullopt;
}

template <class T>
[[gnu::noinline]] std::shared_ptr<const T> share(Held<T> held) {
  return held ? std::make_shared<const T>(take(held)) : nullptr;
}

/// The state of one parse that the grammar's actions see.
class Context {
 public:
  ~Context() { ring_.clear(); }

  template <class T>
  [[gnu::noinline]] Held<T> hold(T value) {
    return {new Slot<T>(ring_, std::move(value))};
  }

  /// Adds to a list, and begins it if it was left out.
  template <class List>
  [[gnu::noinline]] Held<List> append(Held<List> list, typename List::value_type item) {
    list = list ? list : hold(List{});
    list->push_back(std::move(item));
    return list;
  }

  /// From `offset` to the end of the rule being reduced.
  SourceRange since(size_t offset) const {
    return {static_cast<uint32_t>(offset), static_cast<uint32_t>(consumed - offset)};
  }

  /// The end of the last token shifted.
  size_t consumed = 0;
  /// Where the first item of each `(a, b)` begins. That tells it from `struct(a, b)`, which has the same
  /// tree.
  std::unordered_set<uint32_t> tuple_starts;

  std::span<const ParameterValue> parameters;
  /// Each `?` so far.
  std::vector<SourceRange> markers;

  /// See `note_select_item`.
  Position bare_star;
  bool reordered_join = false;

  // The result is in one of these.
  ast::StatementPtr statement;
  ast::QueryPtr query;
  ast::ExpressionPtr expression;
  Type type;

 private:
  Link ring_;
};

/// The height of a node over children of `child_height`. Throws when that is too much to recurse over.
int height_over(int child_height, SourceRange range);
Error nested_too_deeply(SourceRange range);

}  // namespace hq::syntax
