-- The boss's `choose` as a table, since a lookup is cheaper than branches, above all in LuaJIT's traces.
-- A situation is the sum of its band (near 1, middle 1025, far 2049), 512 when desperate, and 256 and 128 while the
-- light and the heavy combo cool. The option drawn is `odds[situation + roll(agent, totals[situation])]`.
local bands = { { 0, 0, 40, 40, 20 }, { 0, 0, 60, 35, 5 }, { 15, 65, 10, 10, 0 } }

-- `options` stand for ray, leap, the light combo, the heavy combo and slam.
return function(options)
  local odds, totals = {}, {}
  for _, base in ipairs(bands) do
    for flags = 0, 7 do
      local weights = { base[1], base[2], base[3], base[4], base[5] }
      if flags >= 4 then weights[1] = weights[1] + 20 end
      if flags % 4 >= 2 then weights[3] = 0 end
      if flags % 2 == 1 then weights[4] = 0 end
      local situation, total = #odds + 1, 0
      for roll = 0, 127 do odds[situation + roll], totals[situation + roll] = 0, 0 end
      for option, weight in ipairs(weights) do
        for _ = 1, weight do odds[situation + total], total = options[option], total + 1 end
      end
      totals[situation] = total
    end
  end
  return odds, totals
end
