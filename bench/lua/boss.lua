-- ../workloads/boss.ruse, tuned: flat arrays, no allocation, and sleepers skipped.
-- The host writes the number of ticks in a second in place of RATE, so that Lua folds these constants.
local game = ...
local count, distance, health = game.count, game.distance, game.health
local start_move, roll, chance = game.start_move, game.roll, game.chance

-- Every combo is a run of steps in these tables: the move of each (-1 to approach), and the step after it (0 for none).
local move_of, step_after = {}, {}
local function combo(...)
  local first = #move_of + 1
  for _, move in ipairs({ ... }) do
    move_of[#move_of + 1] = move
    step_after[#move_of] = #move_of + 1
  end
  step_after[#move_of] = 0
  return first
end
local RAY, LEAP, SLAM, FRENZY = combo(0), combo(1), combo(2), combo(3, 6, 3, 6)
local SHORT, LONG, HEAVY = combo(-1, 3, 4, 5), combo(-1, 3, 4, 4, 5), combo(-1, 6, 7)
local odds, totals = dofile(game.folder .. "boss_odds.lua")({ RAY, LEAP, SHORT, HEAVY, SLAM })
-- LuaJIT tests a sign without a branch.
local shift = jit and bit.rshift

-- `pending` is the step to start on waking: 0 to decide, and negated while the approach before it goes on.
local pending, deadline, wake = game.array(0), game.array(0), game.array(0)
local light_ready, heavy_ready = game.array(0), game.array(0)

local function light_combo(i, t, d)
  light_ready[i] = t + 8 * RATE
  local step = chance(i, 0.2) and LONG or SHORT
  return d > 2 and step or step + 1
end

-- Gives the tick at which the agent next has something to do.
local function resume(i, t, step)
  if step < 0 then
    if t >= deadline[i] then
      step = 0
    elseif distance(i) > 2 then
      return t + 1
    else
      step = -step
    end
  end
  if step == 0 then
    local d = distance(i)
    local situation = d > 6 and 2049 or d > 1.5 and 1025 or 1
    if shift then
      situation = situation + shift(health(i) - 32, 31) * 512
      situation = situation + shift(t - light_ready[i], 31) * 256 + shift(t - heavy_ready[i], 31) * 128
    else
      if health(i) < 32 then situation = situation + 512 end
      if t < light_ready[i] then situation = situation + 256 end
      if t < heavy_ready[i] then situation = situation + 128 end
    end
    step = odds[situation + roll(i, totals[situation])]
    if step >= SHORT then
      if step == SHORT then
        step = light_combo(i, t, d)
      else
        heavy_ready[i] = t + 10 * RATE
        if d <= 2 then step = step + 1 end
      end
    end
  end
  local move = move_of[step]
  if move < 0 then
    pending[i], deadline[i] = -step - 1, t + RATE
    return t + 1
  end
  local length = start_move(i, move)
  if length > 0 and length < 2 * RATE then
    pending[i] = step_after[step]
    return t + length
  end
  pending[i] = 0
  return length < 0 and length > -2 * RATE and t - length or t + 2 * RATE
end

local function interrupt(i, kind, t)
  if kind == 0 then return FRENZY end
  if kind == 1 then return chance(i, 0.5) and light_combo(i, t, distance(i)) end
  return kind == 2 and chance(i, 0.8) and distance(i) < 1 and SLAM
end

-- When nobody sleeps, a plain loop beats the wheel.
if game.longest_move == 1 then
  local function tick(t)
    local wake, pending, resume = wake, pending, resume
    for i = 1, count do
      if wake[i] == t then wake[i] = resume(i, t, pending[i]) end
    end
  end
  local function on_event(i, kind, t)
    local step = interrupt(i, kind, t)
    if step then wake[i] = resume(i, t, step) end
  end
  return tick, on_event
end

-- A timer wheel: the agents that wake in each coming tick. An entry is stale unless `wake` agrees with it.
local span = game.longest_move + 1
local sleepers, sizes = {}, {}
for t = 0, span - 1 do sleepers[t], sizes[t] = {}, 0 end
for i = 1, count do sleepers[0][i] = i end
sizes[0] = count

local function tick(t)
  local wake, pending, resume, sleepers, sizes = wake, pending, resume, sleepers, sizes
  local due = sleepers[t]
  for k = 1, sizes[t] do
    local i = due[k]
    if wake[i] == t then
      local at = resume(i, t, pending[i])
      local size = sizes[at] + 1
      wake[i], sizes[at], sleepers[at][size] = at, size, i
    end
  end
  sleepers[t], sleepers[t + span], sizes[t + span] = false, due, 0
end

local function on_event(i, kind, t)
  local step = interrupt(i, kind, t)
  if not step then return end
  local at = resume(i, t, step)
  local size = sizes[at] + 1
  wake[i], sizes[at], sleepers[at][size] = at, size, i
end

return tick, on_event
