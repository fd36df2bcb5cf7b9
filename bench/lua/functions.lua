-- The kernels of ../workloads/functions.ruse, tuned: vectors are three locals, and tables are used again.
local sqrt = math.sqrt
local kernels = {}

function kernels.Loops(below)
  local count = 0
  for number = 2, below - 1 do
    local divisor = 2
    while divisor * divisor <= number and number % divisor ~= 0 do divisor = divisor + 1 end
    if divisor * divisor > number then count = count + 1 end
  end
  return count
end

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end
kernels.Calls = fibonacci

function kernels.Floats(side)
  local step, total = 3 / side, 0
  for row = 0, side - 1 do
    for column = 0, side - 1 do
      local real, imaginary = column * step - 2.0, row * step - 1.5
      local x, y, turns = 0.0, 0.0, 0
      while turns < 50 and x * x + y * y <= 4.0 do
        x, y = x * x - y * y + real, 2.0 * x * y + imaginary
        turns = turns + 1
      end
      total = total + turns
    end
  end
  return total
end

function kernels.Vectors(laps)
  local px, py, pz, vx, vy, vz = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
  local tx, ty, tz, total = 30.0, 10.0, -20.0, 0.0
  for _ = 1, laps do
    for _ = 1, 100 do
      local dx, dy, dz = tx - px, ty - py, tz - pz
      local scale = 5.0 / sqrt(dx * dx + dy * dy + dz * dz)
      vx = vx + (dx * scale - vx) * 0.1
      vy = vy + (dy * scale - vy) * 0.1
      vz = vz + (dz * scale - vz) * 0.1
      px = px + vx * 0.05
      py = py + vy * 0.05
      pz = pz + vz * 0.05
    end
    local dx, dy, dz = tx - px, ty - py, tz - pz
    total = total + sqrt(dx * dx + dy * dy + dz * dz)
    tx, ty, tz = -tx, -ty, -tz
  end
  return total / laps
end

function kernels.Containers(rounds)
  local seed, total, items, tally = 1, 0, {}, {}
  for _ = 1, rounds do
    for i = 1, 32 do
      seed = (seed * 75 + 74) % 65537
      items[i] = seed % 100
    end
    for i = 2, 32 do
      local item, place = items[i], i
      while place > 1 and items[place - 1] > item do
        items[place] = items[place - 1]
        place = place - 1
      end
      items[place] = item
    end
    for key = 0, 7 do tally[key] = 0 end
    for i = 1, 32 do
      local key = items[i] % 8
      tally[key] = tally[key] + 1
    end
    total = total + items[17] + tally[3]
  end
  return total
end

return kernels
