-- ../workloads/planner.ruse, tuned: flat arrays, no allocation, and a timer wheel. An agent wakes only to plan, and
-- those that are approaching are polled from a list.
local game = ...
local count, distance, health = game.count, game.distance, game.health
local start_move, chance = game.start_move, game.chance

-- A step has the number of its move: 0 wander, 1 flee, 2 drink, 3 shout, 4 light, 5 heavy, 6 the charge and its lunge,
-- 7 roll, 8 none. Besides the shout, at most one runs.
local running, step_end, shout_end = game.array(8), game.array(0), game.array(0)
local drink_ready, shout_ready, strike, wake = game.array(0), game.array(0), game.array(4), game.array(0)
-- The agents that are approaching, in no order, and the place of each in that list, or 0.
local approachers, place, approacher_count = game.array(0), game.array(0), 0

local function stop_approaching(i)
  local at, last = place[i], approachers[approacher_count]
  approachers[at], place[last] = last, at
  place[i], approacher_count = 0, approacher_count - 1
end

-- Gives the tick of the next plan.
local function plan(i, t)
  local step, shouts, hp = 1, false, health(i)
  if hp >= 24 then
    local d = distance(i)
    if hp < 64 and d > 5 and t >= drink_ready[i] then
      step = 2
    else
      if chance(i, 0.3) then
        shouts = t < shout_end[i]
        if not shouts and t >= shout_ready[i] then
          local length = start_move(i, 3)
          shouts, shout_ready[i], shout_end[i] = true, t + 120, length > 0 and t + length or t - length
        end
      end
      step = d <= 2 and strike[i] or d <= 6 and 6 or shouts and 8 or 0
    end
  end
  if not shouts then shout_end[i] = 0 end
  if step == running[i] and t < step_end[i] then return t + 15 end
  running[i] = step
  if step == 6 then
    step_end[i] = t + 60
    if place[i] == 0 then
      approacher_count = approacher_count + 1
      approachers[approacher_count], place[i] = i, approacher_count
    end
    return t + 15
  end
  if place[i] ~= 0 then stop_approaching(i) end
  if step == 8 then return t + 15 end
  local length = start_move(i, step)
  if length < 0 then length = -length end
  step_end[i] = t + length
  if step <= 1 then return t + 15 end
  if step == 2 then drink_ready[i] = t + 300 else strike[i] = 4 end
  return length > 15 and t + length or t + 15
end

-- The agents that plan in each coming tick. An entry is stale unless `wake` agrees with it.
local span = game.longest_move + 1
local sleepers, sizes = {}, {}
for t = 0, span - 1 do sleepers[t], sizes[t] = {}, 0 end
for i = 1, count do sleepers[0][i] = i end
sizes[0] = count

local function tick(t)
  local approachers, distance, wake, plan, sleepers, sizes = approachers, distance, wake, plan, sleepers, sizes
  for k = approacher_count, 1, -1 do
    local i = approachers[k]
    if distance(i) <= 2 then
      stop_approaching(i)
      if t < step_end[i] then
        local length = start_move(i, 6)
        step_end[i] = length > 0 and t + length or t - length
      end
    end
  end
  local due = sleepers[t]
  for k = 1, sizes[t] do
    local i = due[k]
    if wake[i] == t then
      local at = plan(i, t)
      local size = sizes[at] + 1
      wake[i], sizes[at], sleepers[at][size] = at, size, i
    end
  end
  sleepers[t], sleepers[t + span], sizes[t + span] = false, due, 0
end

local function on_event(i, kind, t, amount)
  if kind == 2 and amount > 10 then
    strike[i] = 5
  elseif kind == 0 then
    if place[i] ~= 0 then stop_approaching(i) end
    local length = start_move(i, 7)
    local at = length > 0 and t + length or t - length
    local size = sizes[at] + 1
    step_end[i], shout_end[i], wake[i], sizes[at], sleepers[at][size] = 0, 0, at, size, i
  end
end

return tick, on_event
