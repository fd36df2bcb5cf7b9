// From lambdas to bindings: their signatures, and the unpacking of their arguments. Include ruse.hpp.
#ifndef RUSE_CPP_EXTERNS_HPP
#define RUSE_CPP_EXTERNS_HPP

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <tuple>

#include "agent.hpp"

namespace ruse {

// Hears once of the end of each start of an extern action.
using ActionEnd = std::function<void(Agent, Ticket, ruse_outcome)>;

namespace detail {

// Parameters, as the one struct that an extern is given.
template <class... Parameters>
struct Arguments {
  static std::string names() {
    std::string text;
    ((text += (text.empty() ? "" : ", ") + Value<Parameters>::name()), ...);
    return "(" + text + ")";
  }

  static size_t size() {
    size_t offset = 0;
    (place<Parameters>(offset), ...);
    return aligned(offset, std::max({size_t{1}, alignof(Wire<Parameters>)...}));
  }

  // Braces read them in order.
  static std::tuple<Parameters...> unpack([[maybe_unused]] ruse_world* world, [[maybe_unused]] const void* bytes) {
    [[maybe_unused]] size_t offset = 0;
    return std::tuple<Parameters...>{read<Parameters>(world, static_cast<const char*>(bytes), offset)...};
  }

 private:
  static size_t aligned(size_t offset, size_t alignment) { return (offset + alignment - 1) / alignment * alignment; }

  template <class T>
  static size_t place(size_t& offset) {
    const size_t at = aligned(offset, alignof(Wire<T>));
    offset = at + sizeof(Wire<T>);
    return at;
  }

  template <class T>
  static T read(ruse_world* world, const char* bytes, size_t& offset) {
    Wire<T> wire;
    std::memcpy(&wire, bytes + place<T>(offset), sizeof wire);
    return Value<T>::from(world, wire);
  }
};

// One world's copy of a lambda, with what the world needs to know of it.
struct Extern {
  virtual ~Extern() = default;
  virtual std::unique_ptr<Extern> copy() const = 0;
  virtual ruse_binding binding() = 0;

  Agent agent(ruse_entity entity) const { return {ruse_world_for_callback(world, entity), entity}; }

  std::string name, signature;
  size_t arguments_size = 0, result_size = 0;
  ruse_world* world = nullptr;
};

template <class Lambda, class Deduced = decltype(std::function(std::declval<Lambda>()))>
struct Function {
  static_assert(sizeof(Lambda) == 0, "an extern fn takes a ruse::Agent, and then the script's parameters");
};

template <class Lambda, class Answer, class... Parameters>
struct Function<Lambda, std::function<Answer(Agent, Parameters...)>> final : Extern {
  using Packed = Arguments<std::decay_t<Parameters>...>;

  explicit Function(Lambda given) : lambda(std::move(given)) {
    signature = "fn" + Packed::names();
    arguments_size = Packed::size();
    if constexpr (!std::is_void_v<Answer>) {
      signature += " -> " + Value<Answer>::name();
      result_size = sizeof(Wire<Answer>);
    }
  }
  std::unique_ptr<Extern> copy() const override { return std::make_unique<Function>(*this); }
  ruse_binding binding() override { return {name.c_str(), signature.c_str(), this, call, nullptr, nullptr}; }

  static void call(void* user, ruse_entity entity, const void* bytes, [[maybe_unused]] void* result) noexcept {
    Function& self = *static_cast<Function*>(user);
    const Agent agent = self.agent(entity);
    const auto invoke = [&](const auto&... arguments) { return self.lambda(agent, arguments...); };
    if constexpr (std::is_void_v<Answer>) {
      std::apply(invoke, Packed::unpack(agent.world(), bytes));
    } else {
      const auto wire = Value<Answer>::to(agent.world(), std::apply(invoke, Packed::unpack(agent.world(), bytes)));
      std::memcpy(result, &wire, sizeof wire);
    }
  }

  Lambda lambda;
};

template <class Lambda, class Deduced = decltype(std::function(std::declval<Lambda>()))>
struct Action {
  static_assert(sizeof(Lambda) == 0,
                "an extern action takes a ruse::Agent, a ruse::Ticket and then the script's parameters, and returns a "
                "ruse_action_reply");
};

template <class Lambda, class... Parameters>
struct Action<Lambda, std::function<ruse_action_reply(Agent, Ticket, Parameters...)>> final : Extern {
  using Packed = Arguments<std::decay_t<Parameters>...>;

  Action(Lambda given, ActionEnd at_end) : lambda(std::move(given)), on_end(std::move(at_end)) {
    signature = "action" + Packed::names();
    arguments_size = Packed::size();
  }
  std::unique_ptr<Extern> copy() const override { return std::make_unique<Action>(*this); }
  ruse_binding binding() override {
    return {name.c_str(), signature.c_str(), this, nullptr, start, on_end ? end : nullptr};
  }

  static ruse_action_reply start(void* user, ruse_entity entity, uint32_t ticket, const void* bytes) noexcept {
    Action& self = *static_cast<Action*>(user);
    const Agent agent = self.agent(entity);
    const auto invoke = [&](const auto&... arguments) { return self.lambda(agent, {entity, ticket}, arguments...); };
    return std::apply(invoke, Packed::unpack(agent.world(), bytes));
  }

  static void end(void* user, ruse_entity entity, uint32_t ticket, ruse_outcome outcome) noexcept {
    const Action& self = *static_cast<Action*>(user);
    self.on_end(self.agent(entity), {entity, ticket}, outcome);
  }

  Lambda lambda;
  ActionEnd on_end;
};

// A signature names a struct but says nothing of its fields, which the script may have changed.
inline Status check_sizes(const Extern& bound, const ruse_program* program) {
  ruse_extern_info info;
  if (!ruse_extern_describe(program, ruse_extern_find(program, bound.name.c_str()), &info)) return {};
  const auto size_of = [&](ruse_type type) {
    ruse_type_info described;
    return ruse_type_describe(program, type, &described) ? size_t{described.size} : 0;
  };
  if (size_of(info.arguments) == bound.arguments_size && size_of(info.result) == bound.result_size) return {};
  std::string declared(ruse_extern_format(program, ruse_extern_find(program, info.name), nullptr, 0), '\0');
  ruse_extern_format(program, ruse_extern_find(program, info.name), declared.data(), declared.size() + 1);
  const std::string message = "`" + bound.name + "` is `" + declared + "`, but the game binds it as `" +
                              bound.signature + "`, with types of other sizes";
  return {RUSE_ERROR_BINDING, message.c_str()};
}

}  // namespace detail
}  // namespace ruse

#endif
