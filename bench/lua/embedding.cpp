// Runs the scripts of this folder on Lua 5.4 or on LuaJIT, whichever <lua.hpp> is.
#include <lua.hpp>
#include <stdexcept>
#include <string>

#include "bench/cpp/boss_body.h"
#include "bench/lua/peers.h"
#include "compiler/driver/files.h"

namespace ruse::bench {
namespace {

#ifdef LUAJIT_VERSION
constexpr bool has_ffi = true;
#else
constexpr bool has_ffi = false;
#endif

constexpr const char* script_folder = RUSE_BENCH_SOURCE_DIR "/lua/";

// The game as the scripts see it, with agents counted from 1. Globals are the cheapest for a C function to reach.
const float* script_distances;
const int32_t* script_healths;
std::byte* script_dice;
size_t script_dice_stride;

Dice& dice_of(int agent) { return *reinterpret_cast<Dice*>(script_dice + (agent - 1) * script_dice_stride); }
int script_start_move(int agent, int move) { return perform_move(agent - 1, move); }
int script_roll(int agent, int total) { return dice_of(agent).roll(total); }
bool script_chance(int agent, float probability) { return dice_of(agent).chance(probability); }

int argument(lua_State* lua, int position) { return static_cast<int>(lua_tointeger(lua, position)); }

constexpr luaL_Reg game_functions[] = {
    {"distance", [](lua_State* lua) { return lua_pushnumber(lua, script_distances[argument(lua, 1) - 1]), 1; }},
    {"health", [](lua_State* lua) { return lua_pushinteger(lua, script_healths[argument(lua, 1) - 1]), 1; }},
    {"start_move",
     [](lua_State* lua) { return lua_pushinteger(lua, script_start_move(argument(lua, 1), argument(lua, 2))), 1; }},
    {"roll", [](lua_State* lua) { return lua_pushinteger(lua, script_roll(argument(lua, 1), argument(lua, 2))), 1; }},
    {"chance",
     [](lua_State* lua) {
       lua_pushboolean(lua, script_chance(argument(lua, 1), static_cast<float>(lua_tonumber(lua, 2))));
       return 1;
     }},
    {nullptr, nullptr}};

class Interpreter {
 public:
  Interpreter() { luaL_openlibs(get()); }

  lua_State* get() const { return state_.get(); }

  void call(int arguments, int results) const { check(lua_pcall(get(), arguments, results, 0)); }

  void load(std::string_view name, int tick_rate = ticks_per_second) const {
    const std::string path = script_folder + std::string(name) + ".lua";
    std::string error;
    const std::optional<std::string> text = driver::read_file(path, error);
    if (!text) throw std::runtime_error(error);
    const std::string script = luaL_gsub(get(), text->c_str(), "RATE", std::to_string(tick_rate).c_str());
    lua_pop(get(), 1);
    check(luaL_loadbuffer(get(), script.data(), script.size(), ('@' + path).c_str()));
  }

  // Leaves the `game` table in slot 1 of the stack, and the two functions that the script returns in 2 and 3.
  void start(std::string_view script, const Game& game, Dice* dice, size_t dice_stride) const {
    script_distances = game.distances();
    script_healths = game.healths();
    script_dice = reinterpret_cast<std::byte*>(dice);
    script_dice_stride = dice_stride;
    push_game(game);
    load("prelude");
    lua_pushvalue(get(), 1);
    call(1, 0);
    load(script, game.workload().tick_rate);
    lua_pushvalue(get(), 1);
    call(1, 2);
  }

  size_t bytes() const {
    lua_gc(get(), LUA_GCCOLLECT, 0);
    return static_cast<size_t>(lua_gc(get(), LUA_GCCOUNT, 0)) * 1024;
  }

 private:
  void check(int status) const {
    if (status != 0) throw std::runtime_error(lua_tostring(get(), -1));
  }

  void push_game(const Game& game) const {
    lua_State* lua = get();
    lua_newtable(lua);
    luaL_setfuncs(lua, game_functions, 0);
    lua_pushstring(lua, script_folder);
    lua_setfield(lua, -2, "folder");
    lua_pushinteger(lua, game.agent_count());
    lua_setfield(lua, -2, "count");
    lua_pushinteger(lua, game.workload().longest_move);
    lua_setfield(lua, -2, "longest_move");
    for (const char* sense : {"distances", "healths"}) {
      lua_newtable(lua);
      lua_setfield(lua, -2, sense);
    }
    if (!has_ffi) return;
    lua_newtable(lua);
    set_pointer("distances", game.distances());
    set_pointer("healths", game.healths());
    set_pointer("start_move", reinterpret_cast<const void*>(script_start_move));
    set_pointer("roll", reinterpret_cast<const void*>(script_roll));
    set_pointer("chance", reinterpret_cast<const void*>(script_chance));
    lua_setfield(lua, -2, "ffi");
  }

  void set_pointer(const char* name, const void* pointer) const {
    lua_pushlightuserdata(get(), const_cast<void*>(pointer));
    lua_setfield(get(), -2, name);
  }

  std::shared_ptr<lua_State> state_{luaL_newstate(), lua_close};
};

// The script does everything but draw random numbers, which C does faster.
class TunedMinds final : public Minds {
 public:
  explicit TunedMinds(const Game& game) : game_(game), dice_(make_agents<Dice>(game.agent_count())) {
    interpreter_.start(name_of(game.workload().script), game, dice_.data(), sizeof(Dice));
    lua_getfield(interpreter_.get(), 1, "distances");
    lua_getfield(interpreter_.get(), 1, "healths");
  }

  void tick(int tick, std::span<const Event> events) override {
    lua_State* lua = interpreter_.get();
    if (!has_ffi && game_.workload().script == Script::machine) copy_senses();
    for (const Event& event : events) {
      lua_pushvalue(lua, on_event_slot);
      lua_pushinteger(lua, event.agent + 1);
      lua_pushinteger(lua, static_cast<int>(event.kind));
      lua_pushinteger(lua, tick);
      lua_pushnumber(lua, event.amount);
      interpreter_.call(4, 0);
    }
    lua_pushvalue(lua, tick_slot);
    lua_pushinteger(lua, tick);
    interpreter_.call(1, 0);
  }

  size_t bytes() override { return interpreter_.bytes() + bytes_of(dice_); }

 private:
  enum Slot : int { tick_slot = 2, on_event_slot, distances_slot, healths_slot };

  void copy_senses() const {
    lua_State* lua = interpreter_.get();
    for (int agent = 0, count = static_cast<int>(dice_.size()); agent < count; ++agent) {
      lua_pushnumber(lua, script_distances[agent]);
      lua_rawseti(lua, distances_slot, agent + 1);
      lua_pushinteger(lua, script_healths[agent]);
      lua_rawseti(lua, healths_slot, agent + 1);
    }
  }

  const Game& game_;
  std::vector<Dice> dice_;
  Interpreter interpreter_;
};

class ScriptBrain {
 public:
  ScriptBrain(const Game& game, std::span<boss::Agent> agents) {
    interpreter_.start("hybrid", game, &agents.front().dice, sizeof(boss::Agent));
  }

  boss::Decision activate(const boss::Agent& agent, uint32_t index, int tick) const {
    lua_State* lua = interpreter_.get();
    lua_pushvalue(lua, activate_slot);
    lua_pushinteger(lua, index + 1);
    lua_pushnumber(lua, script_distances[index]);
    lua_pushinteger(lua, script_healths[index]);
    lua_pushinteger(lua, int{tick < agent.light_ready} * 256 + int{tick < agent.heavy_ready} * 128);
    return decide(4);
  }

  boss::Decision interrupt(const boss::Agent& /*agent*/, const Event& event) const {
    lua_State* lua = interpreter_.get();
    lua_pushvalue(lua, interrupt_slot);
    lua_pushinteger(lua, event.agent + 1);
    lua_pushinteger(lua, static_cast<int>(event.kind));
    lua_pushnumber(lua, script_distances[event.agent]);
    return decide(3);
  }

  size_t bytes() const { return interpreter_.bytes(); }

 private:
  enum Slot : int { activate_slot = 2, interrupt_slot };

  boss::Decision decide(int arguments) const {
    interpreter_.call(arguments, 1);
    const auto decision = static_cast<boss::Decision>(lua_tointeger(interpreter_.get(), -1));
    lua_pop(interpreter_.get(), 1);
    return decision;
  }

  Interpreter interpreter_;
};

std::function<double()> load_kernel(const char* name, int size) {
  const Interpreter interpreter;
#ifdef LUAJIT_VERSION
  luaJIT_setmode(interpreter.get(), 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
#endif
  interpreter.load("functions");
  interpreter.call(0, 1);
  return [=] {
    lua_settop(interpreter.get(), 1);
    lua_getfield(interpreter.get(), 1, name);
    lua_pushinteger(interpreter.get(), size);
    interpreter.call(1, 1);
    return lua_tonumber(interpreter.get(), -1);
  };
}

std::unique_ptr<Minds> make_tuned(const Game& game) { return std::make_unique<TunedMinds>(game); }

std::unique_ptr<Minds> make_hybrid(const Game& game) {
  if (game.workload().tick_rate == dense_ticks_per_second)
    return std::make_unique<boss::Body<ScriptBrain, dense_ticks_per_second>>(game);
  return std::make_unique<boss::Body<ScriptBrain, ticks_per_second>>(game);
}

}  // namespace

#ifdef LUAJIT_VERSION
const LuaPeers lua_jit_peers{make_tuned, make_hybrid, load_kernel};
#else
const LuaPeers lua_5_4_peers{make_tuned, make_hybrid, load_kernel};
#endif

}  // namespace ruse::bench
