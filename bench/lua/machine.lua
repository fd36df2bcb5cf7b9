-- ../workloads/machine.ruse, tuned: its layers flattened, flat arrays and no allocation. The overrides read both
-- senses of every agent in every tick, so they come as arrays, which is cheaper than two calls.
local game = ...
local count, distances, healths = game.count, game.distances, game.healths
local start_move, roll = game.start_move, game.roll

-- What an agent does on waking. 1 to 12 play the move before that number. They are written as literals below, which
-- are faster than upvalues.
--   1 look     2 stagger  3 shove  4 fall          5 shoot     6 volley    7 reload   8 slash   9 thrust  10 kick
--   11 block   12 counter 13 guard 14 end of fight 15 fight    16 closing  17 recover 18 follow the shot  19 rise
local when_done = { 13, 15, 15, 19, 18, 7, 14, 9, 17, 17, 12, 14 }
local when_failed = { 13, 15, 15, 19, 17, 7, 14, 11, 17, 17, 14, 14 }
-- The top layer's state: 0 guarding, 1 fighting, 2 shoving, 3 downed, 4 any other.
local top, pending, wake, deadline = game.array(0), game.array(13), game.array(0), game.array(0)

local function play(i, t, what)
  local length = start_move(i, what - 1)
  if length > 0 then
    wake[i], pending[i] = t + length, when_done[what]
  else
    wake[i], pending[i] = t - length, when_failed[what]
  end
end

local function resume(i, t, d, what)
  if what <= 12 then return play(i, t, what) end
  if what <= 15 then
    if what < 15 and d >= 7 then
      top[i], pending[i] = 0, 13
    elseif what == 14 then
      pending[i] = 13
    else
      top[i] = 1
      if d > 4 then
        wake[i], pending[i] = t + 6, 5
      elseif roll(i, 4) >= 3 then
        return play(i, t, 11)
      elseif d <= 2 then
        return play(i, t, roll(i, 4) < 3 and 8 or 10)
      else
        deadline[i], pending[i] = t + 60, 16
      end
    end
  elseif what == 16 then
    return play(i, t, t >= deadline[i] and 11 or roll(i, 4) < 3 and 8 or 10)
  elseif what == 17 then
    wake[i], pending[i] = t + 6, 14
  elseif what == 18 then
    return play(i, t, roll(i, 3) < 2 and 7 or 6)
  else
    top[i], wake[i], pending[i] = 4, t + 12, 13
  end
end

local function tick(t)
  local distances, healths, top, wake, pending, deadline = distances, healths, top, wake, pending, deadline
  for i = 1, count do
    local d = distances[i]
    if healths[i] < 8 then
      if top[i] ~= 3 then
        top[i] = 3
        play(i, t, 4)
      end
    elseif d < 0.25 then
      if top[i] ~= 2 then
        top[i] = 2
        play(i, t, 3)
      end
    elseif wake[i] <= t then
      local what = pending[i]
      if what ~= 16 or d <= 2 or t >= deadline[i] then resume(i, t, d, what) end
    end
  end
end

local function on_event(i, kind, t, amount)
  if kind == 3 and top[i] == 0 then
    top[i] = 4
    play(i, t, 1)
  elseif kind == 2 and top[i] == 1 and amount > 10 then
    top[i] = 4
    play(i, t, 2)
  end
end

return tick, on_event
