// The Lua peers. embedding.cpp is compiled once for Lua 5.4 and once for LuaJIT.
#pragma once

#include <functional>
#include <memory>

#include "bench/game/game.h"

namespace ruse::bench {

struct LuaPeers {
  std::unique_ptr<Minds> (*tuned)(const Game& game);
  std::unique_ptr<Minds> (*hybrid)(const Game& game);  // for the boss's script only
  // A kernel of functions.lua, which is always interpreted.
  std::function<double()> (*kernel)(const char* name, int size);
};

extern const LuaPeers lua_5_4_peers;
extern const LuaPeers lua_jit_peers;

}  // namespace ruse::bench
