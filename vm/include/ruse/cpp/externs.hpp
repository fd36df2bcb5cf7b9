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

  // Its fields have no names, and so are known by their places.
  static const ruse_layout* layout() {
    struct Made {
      Made() {
        [[maybe_unused]] size_t offset = 0, count = 0;
        ((members[count++] = {"", Value<Parameters>::layout(), static_cast<int32_t>(place<Parameters>(offset))}), ...);
        const size_t size = aligned(offset, std::max({size_t{1}, alignof(Wire<Parameters>)...}));
        layout = {RUSE_TYPE_STRUCT, static_cast<uint32_t>(size), nullptr, nullptr, 0, sizeof...(Parameters), members};
      }
      ruse_layout_member members[sizeof...(Parameters) + 1] = {};
      ruse_layout layout = {};
    };
    static const Made made;
    return &made.layout;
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
  const ruse_layout* result_layout = nullptr;
  ruse_world* world = nullptr;
};

// g++ 11 deduces the wrong type if this is written in a default template argument.
template <class Lambda>
struct SignatureOf {
  using Type = decltype(std::function(std::declval<Lambda>()));
};

template <class Lambda, class Deduced = typename SignatureOf<Lambda>::Type>
struct Function {
  static_assert(sizeof(Lambda) == 0, "an extern fn takes a ruse::Agent, and then the script's parameters");
};

template <class Lambda, class Answer, class... Parameters>
struct Function<Lambda, std::function<Answer(Agent, Parameters...)>> final : Extern {
  using Packed = Arguments<std::decay_t<Parameters>...>;

  explicit Function(Lambda given) : lambda(std::move(given)) {
    signature = "fn" + Packed::names();
    if constexpr (!std::is_void_v<Answer>) {
      signature += " -> " + Value<Answer>::name();
      result_layout = Value<Answer>::layout();
    }
  }
  std::unique_ptr<Extern> copy() const override { return std::make_unique<Function>(*this); }
  ruse_binding binding() override {
    return {name.c_str(), signature.c_str(), this, call, nullptr, nullptr, Packed::layout(), result_layout};
  }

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

template <class Lambda, class Deduced = typename SignatureOf<Lambda>::Type>
struct Action {
  static_assert(sizeof(Lambda) == 0,
                "an extern action takes a ruse::Agent, a ruse::Ticket and then the script's parameters, and returns a "
                "ruse_action_reply");
};

template <class Lambda, class GivenTicket, class... Parameters>
struct Action<Lambda, std::function<ruse_action_reply(Agent, GivenTicket, Parameters...)>> final : Extern {
  using OwnTicket = std::decay_t<GivenTicket>;
  static_assert(std::is_base_of_v<Ticket, OwnTicket>, "an extern action takes a ruse::Ticket after the ruse::Agent");
  using Packed = Arguments<std::decay_t<Parameters>...>;

  Action(Lambda given, ActionEnd at_end) : lambda(std::move(given)), on_end(std::move(at_end)) {
    signature = "action" + Packed::names();
    if constexpr (!std::is_same_v<OwnTicket, Ticket>) {
      signature += " -> " + Value<typename OwnTicket::Type>::name();
      result_layout = Value<typename OwnTicket::Type>::layout();
    }
  }
  std::unique_ptr<Extern> copy() const override { return std::make_unique<Action>(*this); }
  ruse_binding binding() override {
    return {name.c_str(),           signature.c_str(), this,         nullptr, start,
            on_end ? end : nullptr, Packed::layout(),  result_layout};
  }

  static ruse_action_reply start(void* user, ruse_entity entity, uint32_t ticket, const void* bytes) noexcept {
    Action& self = *static_cast<Action*>(user);
    const Agent agent = self.agent(entity);
    const auto invoke = [&](const auto&... arguments) {
      return self.lambda(agent, OwnTicket{Ticket{entity, ticket}}, arguments...);
    };
    return std::apply(invoke, Packed::unpack(agent.world(), bytes));
  }

  static void end(void* user, ruse_entity entity, uint32_t ticket, ruse_outcome outcome) noexcept {
    const Action& self = *static_cast<Action*>(user);
    self.on_end(self.agent(entity), {entity, ticket}, outcome);
  }

  Lambda lambda;
  ActionEnd on_end;
};

}  // namespace detail
}  // namespace ruse

#endif
