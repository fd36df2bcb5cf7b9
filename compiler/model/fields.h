// Every field of any plain struct, without naming them. Code that is built on this cannot miss a new one.
#pragma once

#include <cstddef>

namespace ruse::model {

// It stands for a value of any type, in code that is never run.
struct AnyField {
  template <class Field>
  operator Field() const;  // NOLINT(google-explicit-constructor)
};

// A struct has as many fields as its braces can take values.
template <class Struct, class... Fields>
constexpr size_t field_count() {
  if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
    return field_count<Struct, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

// Calls `visit` once, with all the fields.
template <class Struct, class Visit>
void with_fields(const Struct& whole, const Visit& visit) {
  constexpr size_t count = field_count<Struct>();
  static_assert(count <= 24, "add lines below");
#define RUSE_FIELDS(number, ...)       \
  if constexpr (count == (number)) {   \
    const auto& [__VA_ARGS__] = whole; \
    visit(__VA_ARGS__);                \
  }
  RUSE_FIELDS(1, a)
  RUSE_FIELDS(2, a, b)
  RUSE_FIELDS(3, a, b, c)
  RUSE_FIELDS(4, a, b, c, d)
  RUSE_FIELDS(5, a, b, c, d, e)
  RUSE_FIELDS(6, a, b, c, d, e, f)
  RUSE_FIELDS(7, a, b, c, d, e, f, g)
  RUSE_FIELDS(8, a, b, c, d, e, f, g, h)
  RUSE_FIELDS(9, a, b, c, d, e, f, g, h, i)
  RUSE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  RUSE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  RUSE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  RUSE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  RUSE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  RUSE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  RUSE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  RUSE_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  RUSE_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  RUSE_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  RUSE_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  RUSE_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  RUSE_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  RUSE_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  RUSE_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef RUSE_FIELDS
}

}  // namespace ruse::model
