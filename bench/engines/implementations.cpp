#include "bench/engines/implementations.h"

#include "bench/cpp/peers.h"
#include "bench/csharp/peer.h"
#include "bench/engines/programs.h"
#include "bench/engines/ruse_minds.h"
#include "bench/lua/peers.h"

namespace ruse::bench {
namespace {

constexpr Engine aot_engine{"ruse-aot", "Ruse, native", native_program, driver::Engine::aot};
constexpr Engine c_engine{"ruse-c", "Ruse, through C", c_program, driver::Engine::c};
constexpr Engine vm_engine{"ruse-vm", "Ruse, VM", bytecode_program, driver::Engine::vm};

template <const Engine& engine, Drive drive>
std::unique_ptr<Minds> make_ruse(const Game& game) {
  return std::make_unique<RuseMinds>(game, engine.load(name_of(game.workload().script)), Threads::one, drive);
}

template <Drive drive>
std::unique_ptr<Minds> make_cpp(const Game& game) {
  switch (game.workload().script) {
    case Script::boss: return make_cpp_boss(game, drive);
    case Script::machine: return make_cpp_machine(game, drive);
    case Script::planner: return make_cpp_planner(game, drive);
  }
  return nullptr;
}

}  // namespace

std::span<const Implementation> implementations() {
  static const std::vector<Implementation> available = [] {
    std::vector<Implementation> all = {
        {aot_engine.name, aot_engine.title, make_ruse<aot_engine, Drive::arrays>},
        {c_engine.name, c_engine.title, make_ruse<c_engine, Drive::arrays>},
        {vm_engine.name, vm_engine.title, make_ruse<vm_engine, Drive::arrays>},
        {"cpp", "C++ by hand", make_cpp<Drive::arrays>},
#ifdef RUSE_BENCH_ASSEMBLY
        {"csharp", "C# on Mono", make_csharp},
#endif
        {"luajit-hybrid", "LuaJIT hybrid", lua_jit_peers.hybrid, true},
        {"luajit", "LuaJIT", lua_jit_peers.tuned},
        {"lua-hybrid", "Lua 5.4 hybrid", lua_5_4_peers.hybrid, true},
        {"lua", "Lua 5.4", lua_5_4_peers.tuned},
        {"ruse-aot-finishes", "Ruse, native, with finishes", make_ruse<aot_engine, Drive::finishes>},
        {"ruse-vm-finishes", "Ruse, VM, with finishes", make_ruse<vm_engine, Drive::finishes>},
        {"cpp-finishes", "C++, with finishes", make_cpp<Drive::finishes>},
        {"ruse-aot-calls", "Ruse, native, by calls", make_ruse<aot_engine, Drive::calls>},
        {"ruse-vm-calls", "Ruse, VM, by calls", make_ruse<vm_engine, Drive::calls>},
        {"cpp-calls", "C++, by calls", make_cpp<Drive::calls>}};
    if (!has_native_programs)
      std::erase_if(all, [](const Implementation& each) { return each.name.starts_with(aot_engine.name); });
    return all;
  }();
  return available;
}

std::span<const Engine> engines() {
  static constexpr Engine all[] = {aot_engine, c_engine, vm_engine};
  return std::span(all).subspan(has_native_programs ? 0 : 1);
}

}  // namespace ruse::bench
