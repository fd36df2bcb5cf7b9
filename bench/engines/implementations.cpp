#include "bench/engines/implementations.h"

#include "bench/cpp/peers.h"
#include "bench/engines/programs.h"
#include "bench/engines/ruse_minds.h"
#include "bench/lua/peers.h"

namespace ruse::bench {
namespace {

constexpr Engine aot_engine{"ruse-aot", "Ruse, native", native_program};
constexpr Engine vm_engine{"ruse-vm", "Ruse, VM", bytecode_program};

template <const Engine& engine>
constexpr Implementation on_engine() {
  return {engine.name, engine.title, [](const Game& game) -> std::unique_ptr<Minds> {
            return std::make_unique<RuseMinds>(game, engine.load(name_of(game.workload().script)));
          }};
}

std::unique_ptr<Minds> make_cpp(const Game& game) {
  switch (game.workload().script) {
    case Script::boss: return make_cpp_boss(game);
    case Script::machine: return make_cpp_machine(game);
    case Script::planner: return make_cpp_planner(game);
  }
  return nullptr;
}

}  // namespace

std::span<const Implementation> implementations() {
  static const Implementation all[] = {on_engine<aot_engine>(),
                                       on_engine<vm_engine>(),
                                       {"cpp", "C++ by hand", make_cpp},
                                       {"luajit-hybrid", "LuaJIT hybrid", lua_jit_peers.hybrid, true},
                                       {"luajit", "LuaJIT", lua_jit_peers.tuned},
                                       {"lua-hybrid", "Lua 5.4 hybrid", lua_5_4_peers.hybrid, true},
                                       {"lua", "Lua 5.4", lua_5_4_peers.tuned}};
  return std::span(all).subspan(has_native_programs ? 0 : 1);
}

std::span<const Engine> engines() {
  static constexpr Engine all[] = {aot_engine, vm_engine};
  return std::span(all).subspan(has_native_programs ? 0 : 1);
}

}  // namespace ruse::bench
