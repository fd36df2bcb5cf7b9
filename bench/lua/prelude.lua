-- Completes the `game` table that each script is given. Agents count from 1.
-- With LuaJIT's compiler on, the game's C functions give way to FFI calls, and tables of numbers to C arrays.
local game = ...

if not game.ffi then
  function game.array(value)
    local items = {}
    for i = 1, game.count do items[i] = value end
    return items
  end
  return
end

local ffi = require("ffi")
local distances = ffi.cast("const float*", game.ffi.distances) - 1
local healths = ffi.cast("const int32_t*", game.ffi.healths) - 1
game.distances, game.healths = distances, healths
function game.distance(i) return distances[i] end
function game.health(i) return healths[i] end
game.start_move = ffi.cast("int (*)(int, int)", game.ffi.start_move)
game.roll = ffi.cast("int (*)(int, int)", game.ffi.roll)
game.chance = ffi.cast("bool (*)(int, float)", game.ffi.chance)
function game.array(value) return ffi.new("int32_t[?]", game.count + 1, value) end
