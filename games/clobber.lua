-- A stone moves onto an enemy stone beside it, and removes that.
-- Left has the stones x and starts, Right has the stones o, and a player with no move loses. Give
-- the board's rows joined by |, with . for an empty cell, or a size such as 3x4 for a full
-- chequered board. The move "row column direction" names a stone and where it goes.
-- Example: board='xox|oxo|xox'

params = { "board:text" }
partisan = true
players = { "Left", "Right" }

-- A position is a bit for each x, a bit for each o, and the numbers of rows and of columns.
local first_columns = {} -- for each number of columns, the cells of the first
local places = {} -- each bit times a de Bruijn sequence has its own top six bits
local de_bruijn = 0x03f79d71b4cb0a89
for n = 1, 64 do
  first_columns[n], places[(de_bruijn << n - 1 >> 58) + 1] = 0, n - 1
  for at = 0, 63, n do first_columns[n] = first_columns[n] | 1 << at end
end

local function place_of(bit) return places[(bit * de_bruijn >> 58) + 1] end

local function read_size(digits)
  local size = 0
  for i = 1, #digits do size = math.min(10 * size + digits:byte(i) - ("0"):byte(), 65) end
  return size
end

local function chequered(rows, columns)
  assert(rows * columns >= 1 and rows * columns <= 64, "the board needs 1 to 64 cells")
  local x = 0
  for at = 0, rows * columns - 1 do x = x | (at // columns + at % columns + 1) % 2 << at end
  return x, x ~ (1 << rows * columns) - 1, rows, columns
end

function start(board)
  local down, across = board:match("^(%d+)[xX](%d+)$")
  if down then return chequered(read_size(down), read_size(across)) end
  local stray = board:match("[^xoXO.#|][\128-\191]*")
  if stray then
    error("the board has '" .. stray .. "': write x and o for stones, . for an empty cell and | " ..
      "between rows, or a size such as 3x4")
  end
  local cells, bars = board:lower():gsub("|", "")
  local x, o, columns = 0, 0, #board:match("[^|]*")
  assert(board:gsub("[^|]", ".") .. "|" == (("."):rep(columns) .. "|"):rep(bars + 1),
    "the board's rows differ in length: fill the short ones with .")
  assert(#cells >= 1 and #cells <= 64, "the board needs 1 to 64 cells")
  for i = 1, #cells do
    if cells:sub(i, i) == "x" then x = x | 1 << i - 1 end
    if cells:sub(i, i) == "o" then o = o | 1 << i - 1 end
  end
  return x, o, bars + 1, columns
end

function moves(x, o, rows, columns)
  local mine, theirs, inner = turn == 1 and x or o, turn == 1 and o or x, ~first_columns[columns]
  local function capture(targets, step, direction)
    local stones = mine & targets >> step
    while stones ~= 0 do
      local stone = stones & -stones
      local target, at = stone << step, place_of(stone)
      to(x & ~stone ~ target, o & ~stone ~ target, rows, columns)
      as(at // columns + 1, at % columns + 1, direction)
      stones = stones ~ stone
    end
  end
  capture(theirs, -columns, "up")
  capture(theirs & inner >> 1, -1, "left")
  capture(theirs & inner, 1, "right")
  capture(theirs, columns, "down")
end

local halves = { 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
  0x0000ffff0000ffff, 0x00000000ffffffff }

-- Turns a board of this many cells by half a circle.
local function rotate(bits, count)
  for i = 1, 6 do bits = (bits & halves[i]) << (1 << i - 1) | bits >> (1 << i - 1) & halves[i] end
  return bits >> 64 - count
end

local function lesser(x, o, other_x, other_o)
  if other_x < x or other_x == x and other_o < o then return other_x, other_o end
  return x, o
end

-- A group of stones on the smallest board that holds it, as the least of its mirror images.
local function cut_out(x, o, columns)
  local top, used, height = (1 << columns) - 1, 0, 0
  while (x | o) & top == 0 do x, o = x >> columns, o >> columns end
  while (x | o) >> height * columns ~= 0 do
    used, height = used | (x | o) >> height * columns & top, height + 1
  end
  local margin = place_of(used & -used)
  local width = place_of(used & ~(used >> 1)) + 1 - margin
  local same_x, same_o, flipped_x, flipped_o = 0, 0, 0, 0
  for row = 0, height - 1 do
    local row_x, row_o = (x >> row * columns & top) >> margin, (o >> row * columns & top) >> margin
    same_x, same_o = same_x | row_x << row * width, same_o | row_o << row * width
    flipped_x, flipped_o = flipped_x << width | row_x, flipped_o << width | row_o
  end
  local count = height * width
  x, o = lesser(same_x, same_o, rotate(same_x, count), rotate(same_o, count))
  if height == 1 or width == 1 then return x, o, 1, count end
  x, o = lesser(x, o, flipped_x, flipped_o)
  x, o = lesser(x, o, rotate(flipped_x, count), rotate(flipped_o, count))
  return x, o, height, width
end

-- The groups of stones that touch. One of a single colour has no move.
function regions(x, o, _, columns)
  local stones, is_first = x | o, true
  local across = stones & (stones & ~first_columns[columns]) >> 1 -- those with one to the right
  local down = stones & stones >> columns
  local contacts = (x ~ x >> 1) & across | (x ~ x >> columns) & down
  while contacts ~= 0 do
    local before, group = 0, contacts & -contacts
    while group ~= before and group ~= stones do
      before = group
      group = group | (group & down) << columns | group >> columns & down | group >> 1 & across
      group = group | across ~ across + (group & across) -- the carry runs along a row
    end
    contacts = contacts & ~group
    local part_x, part_o, height, width = cut_out(x & group, o & group, columns)
    if is_first then to(part_x, part_o, height, width) else plus(part_x, part_o, height, width) end
    is_first = false
  end
end

function show(x, o, rows, columns)
  local text = ""
  for at = 0, rows * columns - 1 do
    text = text .. (x >> at & 1 == 1 and "x" or o >> at & 1 == 1 and "o" or ".")
    if (at + 1) % columns == 0 then text = text .. "\n" end
  end
  return text
end
