// How C++ values and errors cross the API. Include ruse.hpp.
#ifndef RUSE_CPP_VALUES_HPP
#define RUSE_CPP_VALUES_HPP

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "../../ruse.h"

namespace ruse {

// What a call came to. It is true on success.
class Status {
 public:
  Status() = default;
  Status(ruse_status code, const char* message) : code_(code), message_(code == RUSE_OK ? "" : message) {}
  Status(ruse_status code, const ruse_world* world) : Status(code, code == RUSE_OK ? "" : ruse_world_error(world)) {}

  explicit operator bool() const { return code_ == RUSE_OK; }
  ruse_status code() const { return code_; }
  const std::string& message() const { return message_; }

 private:
  ruse_status code_ = RUSE_OK;
  std::string message_;
};

// A value, or the reason that there is none. As with std::optional, test it before using `*` or `->`.
template <class T>
class [[nodiscard]] Result : public Status {
 public:
  Result(Status failure) : Status(std::move(failure)) {}
  Result(T value) : value_(std::move(value)) {}

  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  T value_or(T fallback) const { return value_.value_or(std::move(fallback)); }

 private:
  std::optional<T> value_;
};

// A script's `list<T, N>`, of plain values or structs.
template <class T, int32_t N>
struct List {
  int32_t count = 0;
  T items[N] = {};

  // False when it is full.
  bool add(const T& item) {
    if (count == N) return false;
    items[count++] = item;
    return true;
  }
  const T* begin() const { return items; }
  const T* end() const { return items + count; }
};

// To pass a struct to or from an extern, give its name in the script. Its layout must be the script's, as that of a
// struct from `ruse build --emit header` is:
//
//   template <> inline constexpr const char* ruse::script_name<Body> = "Body";
template <class T>
inline constexpr const char* script_name = std::is_enum_v<T> ? "enum" : nullptr;
template <>
inline constexpr const char* script_name<bool> = "bool";
template <>
inline constexpr const char* script_name<int32_t> = "int";
template <>
inline constexpr const char* script_name<float> = "float";
template <>
inline constexpr const char* script_name<ruse_time> = "time";
template <>
inline constexpr const char* script_name<ruse_vec3> = "vec3";
template <>
inline constexpr const char* script_name<ruse_string> = "string";
template <>
inline constexpr const char* script_name<ruse_entity> = "entity";

namespace detail {

// What is known of a type that the game has declared for itself is its size alone.
template <class T>
inline constexpr ruse_layout plain_layout = {std::is_same_v<T, bool> ? RUSE_TYPE_BOOL
                                             : std::is_same_v<T, int32_t>
                                                 ? RUSE_TYPE_ENUM  // which stands for an int too
                                             : std::is_same_v<T, float>       ? RUSE_TYPE_FLOAT
                                             : std::is_same_v<T, ruse_time>   ? RUSE_TYPE_TIME
                                             : std::is_same_v<T, ruse_vec3>   ? RUSE_TYPE_VEC3
                                             : std::is_same_v<T, ruse_entity> ? RUSE_TYPE_ENTITY
                                                                              : RUSE_TYPE_STRUCT,
                                             sizeof(T),
                                             nullptr,
                                             nullptr,
                                             0,
                                             0,
                                             nullptr};

// A generated header declares ruse_layout_of for each of its structs.
template <class T>
auto layout_of(int /*preferred*/) -> decltype(ruse_layout_of(static_cast<const T*>(nullptr))) {
  return ruse_layout_of(static_cast<const T*>(nullptr));
}
template <class T>
const ruse_layout* layout_of(long /*fallback*/) {
  return &plain_layout<T>;
}

// Each gives the type's name in a script, its bytes there as `Wire`, their layout, and the conversions.
template <class T>
struct Value {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>, "scripts have no such type");
  static_assert(!std::is_same_v<T, double>, "scripts use float: write 1.0f");

  using Wire = std::conditional_t<std::is_enum_v<T>, int32_t, T>;
  static std::string name() {
    static_assert(script_name<T> != nullptr, "give this type a ruse::script_name");
    return script_name<T>;
  }
  static const ruse_layout* layout() { return layout_of<Wire>(0); }
  static T from(ruse_world*, const Wire& wire) { return static_cast<T>(wire); }
  static Wire to(ruse_world*, const T& value) { return static_cast<Wire>(value); }
};

template <>
struct Value<const char*> {
  using Wire = ruse_string;
  static std::string name() { return "string"; }
  static const ruse_layout* layout() {
    static constexpr ruse_layout made = {RUSE_TYPE_STRING, sizeof(Wire), nullptr, nullptr, 0, 0, nullptr};
    return &made;
  }
  static const char* from(ruse_world* world, Wire wire) { return ruse_string_text(world, wire); }
  // Gives "" if there is no memory for a new string.
  static Wire to(ruse_world* world, const char* text) {
    Wire wire = 0;
    ruse_string_intern(world, text, &wire);
    return wire;
  }
};

template <class T>
struct Value<std::optional<T>> {
  struct Wire {
    typename Value<T>::Wire value;
    bool present;
  };
  static std::string name() { return Value<T>::name() + "?"; }
  static const ruse_layout* layout() {
    static const ruse_layout made = {RUSE_TYPE_OPTIONAL, sizeof(Wire), Value<T>::layout(), nullptr, 0, 0, nullptr};
    return &made;
  }
  static std::optional<T> from(ruse_world* world, const Wire& wire) {
    return wire.present ? std::optional<T>(Value<T>::from(world, wire.value)) : std::nullopt;
  }
  static Wire to(ruse_world* world, const std::optional<T>& value) {
    return value ? Wire{Value<T>::to(world, *value), true} : Wire{};
  }
};

template <>
struct Value<std::optional<ruse_entity>> {
  using Wire = ruse_entity;
  static std::string name() { return "entity?"; }
  static const ruse_layout* layout() { return &plain_layout<Wire>; }
  static std::optional<ruse_entity> from(ruse_world*, Wire wire) {
    return wire != RUSE_NO_ENTITY ? std::optional<ruse_entity>(wire) : std::nullopt;
  }
  static Wire to(ruse_world*, std::optional<ruse_entity> value) { return value.value_or(RUSE_NO_ENTITY); }
};

template <class T, int32_t N>
struct Value<List<T, N>> {
  static_assert(sizeof(T) == sizeof(typename Value<T>::Wire) && !std::is_pointer_v<T>,
                "a list's items must be laid out as the script's are");

  using Wire = List<T, N>;
  static std::string name() { return "list<" + Value<T>::name() + ", " + std::to_string(N) + ">"; }
  static const ruse_layout* layout() {
    static const ruse_layout made = {RUSE_TYPE_LIST, sizeof(Wire), Value<T>::layout(), nullptr, N, 0, nullptr};
    return &made;
  }
  static Wire from(ruse_world*, const Wire& wire) { return wire; }
  static Wire to(ruse_world*, const Wire& value) { return value; }
};

template <class T>
using Wire = typename Value<T>::Wire;

template <class T>
ruse_status write_key(ruse_world* world, ruse_entity agent, ruse_key key, const T& value) {
  if constexpr (std::is_same_v<T, const char*>) {
    return ruse_key_set_string(world, agent, key, value);
  } else {
    const Wire<T> wire = Value<T>::to(world, value);
    return ruse_key_write_as(world, agent, key, Value<T>::layout(), &wire);
  }
}

}  // namespace detail
}  // namespace ruse

#endif
