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

// Each gives the type's name in a script, its layout there as `Wire`, and the conversions.
template <class T>
struct Value {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>, "scripts have no such type");
  static_assert(!std::is_same_v<T, double>, "scripts use float: write 1.0f");

  using Wire = std::conditional_t<std::is_enum_v<T>, int32_t, T>;
  static std::string name() {
    static_assert(script_name<T> != nullptr, "give this type a ruse::script_name");
    return script_name<T>;
  }
  static T from(ruse_world*, const Wire& wire) { return static_cast<T>(wire); }
  static Wire to(ruse_world*, const T& value) { return static_cast<Wire>(value); }
};

template <>
struct Value<const char*> {
  using Wire = ruse_string;
  static std::string name() { return "string"; }
  static const char* from(ruse_world* world, Wire wire) { return ruse_string_text(world, wire); }
  // A query can answer only with a string that the program or the world has already; any other becomes "".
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
  static Wire from(ruse_world*, const Wire& wire) { return wire; }
  static Wire to(ruse_world*, const Wire& value) { return value; }
};

template <class T>
using Wire = typename Value<T>::Wire;

// The typed calls also check the key's type. Any other value is checked by its size.
template <class T>
ruse_status write_key(ruse_world* world, ruse_entity agent, ruse_key key, const T& value) {
  if constexpr (std::is_same_v<T, const char*>) {
    return ruse_key_set_string(world, agent, key, value);
  } else {
    using W = Wire<T>;
    const W wire = Value<T>::to(world, value);
    if constexpr (std::is_same_v<W, bool>) return ruse_key_set_bool(world, agent, key, wire);
    if constexpr (std::is_same_v<W, int32_t>) return ruse_key_set_int(world, agent, key, wire);
    if constexpr (std::is_same_v<W, float>) return ruse_key_set_float(world, agent, key, wire);
    if constexpr (std::is_same_v<W, ruse_time>) return ruse_key_set_time(world, agent, key, wire);
    if constexpr (std::is_same_v<W, ruse_vec3>) return ruse_key_set_vec3(world, agent, key, wire);
    if constexpr (std::is_same_v<W, ruse_entity>) return ruse_key_set_entity(world, agent, key, wire);
    return ruse_key_write(world, agent, key, &wire, sizeof wire);
  }
}

template <class W>
ruse_status read_key(ruse_world* world, ruse_entity agent, ruse_key key, W* wire) {
  if constexpr (std::is_same_v<W, bool>) return ruse_key_get_bool(world, agent, key, wire);
  if constexpr (std::is_same_v<W, int32_t>) return ruse_key_get_int(world, agent, key, wire);
  if constexpr (std::is_same_v<W, float>) return ruse_key_get_float(world, agent, key, wire);
  if constexpr (std::is_same_v<W, ruse_time>) return ruse_key_get_time(world, agent, key, wire);
  if constexpr (std::is_same_v<W, ruse_vec3>) return ruse_key_get_vec3(world, agent, key, wire);
  if constexpr (std::is_same_v<W, ruse_entity>) return ruse_key_get_entity(world, agent, key, wire);
  if constexpr (std::is_same_v<W, const char*>) return ruse_key_get_string(world, agent, key, wire);
  return ruse_key_read(world, agent, key, wire, sizeof *wire);
}

}  // namespace detail
}  // namespace ruse

#endif
