-- Only the decisions of ../workloads/boss.ruse; ../cpp/boss_body.h does the rest, and says how a decision is written.
-- Senses come as arguments and the whole queue goes back as one number, to cross into C as seldom as can be.
local game = ...
local roll, chance = game.roll, game.chance
local odds, totals = dofile(game.folder .. "boss_odds.lua")({ 0x10, 0x20, 1, 2, 0x30 })

local function light_combo(i, d)
  if chance(i, 0.2) then return d > 2 and 0x655491 or 0x65541 end
  return d > 2 and 0x65491 or 0x6541
end

-- `cooling` is 256 for the light combo plus 128 for the heavy one.
local function activate(i, d, health, cooling)
  local situation = cooling + (d > 6 and 2049 or d > 1.5 and 1025 or 1)
  if health < 32 then situation = situation + 512 end
  local decision = odds[situation + roll(i, totals[situation])]
  if decision > 2 then return decision end
  if decision == 1 then return light_combo(i, d) end
  return d > 2 and 0x8792 or 0x872
end

local function interrupt(i, kind, d)
  if kind == 0 then return 0x74740 end
  if kind == 1 then return chance(i, 0.5) and light_combo(i, d) or 0 end
  return kind == 2 and chance(i, 0.8) and d < 1 and 0x30 or 0
end

return activate, interrupt
