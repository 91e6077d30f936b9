-- Toads move right along a strip, and frogs move left.
-- Each steps to the next cell, or jumps over one of the other kind, and must land on an empty cell.
-- Left has the toads t and starts, Right has the frogs f, and a player with no move loses. Write .
-- for an empty cell, # for a wall, and | between strips. The move "row column" names the animal.
-- Example: board=ttt..ff

params = { "board:text" }
partisan = true
players = { "Left", "Right" }

-- A part is a strip: its row, its length, and the bits of its toads, its frogs and its empty cells.
local function add_strip(row, strip)
  assert(#strip <= 64, "a strip can have 64 cells at most")
  local bits = { t = 0, f = 0, ["."] = 0, ["#"] = 0 }
  for i = 1, #strip do bits[strip:sub(i, i)] = bits[strip:sub(i, i)] | 1 << i - 1 end
  plus(row, #strip, bits.t, bits.f, bits["."])
end

function start(board)
  local stray = board:match("[^tfTF.#|][\128-\191]*")
  if stray then
    error("the board has '" .. stray .. "': write t for a toad, f for a frog, . for an empty " ..
      "cell, # for a wall and | between strips")
  end
  local row, at = 1, 1
  while at <= #board + 1 do
    local strip = board:match("[^|]*", at)
    add_strip(row, strip:lower())
    row, at = row + 1, at + #strip + 1
  end
end

-- The toads, and the frogs, that can step or jump to one of these cells.
local function toads_reaching(cells, toads, frogs)
  return toads & (cells | frogs & cells >> 1) >> 1
end
local function frogs_reaching(cells, toads, frogs)
  return frogs & (cells | toads & cells << 1) << 1
end

function moves(row, length, toads, frogs, empty)
  local step = turn == 1 and 1 or -1
  local movers = turn == 1 and toads_reaching(empty, toads, frogs)
    or frogs_reaching(empty, toads, frogs)
  for column = 1, length do
    local animal = 1 << column - 1
    if movers & animal ~= 0 then
      local change = animal | animal << (empty & animal << step ~= 0 and step or 2 * step)
      if turn == 1 then
        to(row, length, toads ~ change, frogs, empty ~ change)
      else
        to(row, length, toads, frogs ~ change, empty ~ change)
      end
      as(row, column)
    end
  end
end

-- An animal that can never move is never jumped over either, so it is as good as a wall. The
-- regions are the stretches between walls that have an animal.
function regions(_, _, toads, frogs, empty)
  local before, live, is_first = 0, empty, true
  while live ~= before do
    before = live
    live = live | toads_reaching(live, toads, frogs) | frogs_reaching(live, toads, frogs)
  end
  while live ~= 0 do
    while live & 1 == 0 do live, toads, frogs = live >> 1, toads >> 1, frogs >> 1 end
    local stretch, length = live & ~(live + 1), 1
    while stretch >> length ~= 0 do length = length + 1 end
    local t, f = toads & stretch, frogs & stretch
    if t | f ~= 0 then
      local rest = stretch ~ t ~ f
      if is_first then to(1, length, t, f, rest) else plus(1, length, t, f, rest) end
      is_first = false
    end
    live = live ~ stretch
  end
end

function show(_, length, toads, frogs, empty)
  local letters = {}
  for i = 1, length do
    local bit = 1 << i - 1
    letters[i] = toads & bit ~= 0 and "t" or frogs & bit ~= 0 and "f" or empty & bit ~= 0 and "."
      or "#"
  end
  return table.concat(letters)
end
