// What all nodes of the syntax tree share.
#pragma once

#include <cassert>
#include <span>
#include <string_view>

#include "compiler/syntax/source.h"

namespace ruse::syntax {

template <class T>
using List = std::span<const T>;

// An optional name that was left out has no text.
struct Name {
  std::string_view text;
  Span span;

  explicit operator bool() const { return !text.empty(); }
};

// `Attack`, `combat.Attack` or `Guard.Fight.Close`.
struct Path {
  List<Name> names;
  Span span;

  const Name& last() const { return names.back(); }
};

// The base of a family of nodes: switch on `kind` and use `to<T>()`, or ask with `as<T>()`.
template <class Kind>
struct Node {
  Kind kind{};
  uint16_t height = 0;  // of an expression or a type: how many levels lie below it
  Span span;

  template <class T>
  const T* as() const {
    return kind == T::node_kind ? static_cast<const T*>(this) : nullptr;
  }
  template <class T>
  const T& to() const {
    assert(kind == T::node_kind);
    return static_cast<const T&>(*this);
  }
};

template <class Base, auto own_kind>
struct NodeOf : Base {
  static constexpr auto node_kind = own_kind;
  NodeOf() { this->kind = own_kind; }
};

}  // namespace ruse::syntax
