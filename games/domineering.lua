-- One side lays vertical dominoes, the other horizontal ones.
-- The move "row column" names a domino's top left cell. Vertical starts, and a player with no move
-- loses. To let Horizontal start, swap the rows and the columns. For a board with holes, give its
-- rows joined by |, with . for an empty cell and # for a hole: board='..#|..#|...'.
-- Example: rows=4 columns=4

settings = { "rows", "columns", "|", "board:text" }
partisan = true
players = { "Vertical", "Horizontal" }

-- A position has a bit for each cell that is covered, or is a hole.
local height, width, holes
local all, top, left -- the cells of the board, of its first row and of its first column
local places, row_starts = {}, {} -- by `lowest`: the place of a bit, and that of its row's first

local function cell(row, column) return 1 << (row - 1) * width + column - 1 end

-- A number from 1 to 64 that tells which bit is the lowest, by way of a de Bruijn sequence.
local function lowest(cells) return ((cells & -cells) * 0x03f79d71b4cb0a89 >> 58) + 1 end

-- Returns the height, the width and the holes.
local function read_board()
  local down, across = board:match("^(%d+)[xX](%d+)$")
  if down then return tonumber(down), tonumber(across), 0 end
  local stray = board:match("[^.#|][\128-\191]*")
  if stray then
    error("the board has '" .. stray .. "': write . for an empty cell, # for a hole and | " ..
      "between rows, or a size such as 4x5")
  end
  local count, length, bits = 0, #board:match("[^|]*"), 0
  for row in board:gmatch("[^|]*") do
    assert(#row == length, "the board's rows differ in length: fill the short ones with #")
    for at in row:gmatch("()#") do bits = bits | 1 << count * length + at - 1 end
    count = count + 1
  end
  return count, length, bits
end

function settings.setup()
  height, width, holes = rows, columns, 0
  if board then height, width, holes = read_board() end
  assert(height >= 1 and width >= 1 and height <= 64 // width, "the board needs 1 to 64 cells")
  all, top, left = (1 << height * width) - 1, (1 << width) - 1, 0
  for row = 1, height do left = left | cell(row, 1) end
  for at = 0, 63 do places[lowest(1 << at)], row_starts[lowest(1 << at)] = at, at - at % width end
end

function start() return holes end

function moves(covered)
  local down, right = 2 - turn, turn - 1
  local shape = 1 | cell(1 + down, 1 + right)
  for row = 1, height - down do
    local domino = shape * cell(row, 1)
    for column = 1, width - right do
      if covered & domino == 0 then to(covered | domino) as(row, column) end
      domino = domino << 1
    end
  end
end

-- How far these cells can be shifted up, and how far left.
local function margins(cells)
  local folded = cells
  for row = 1, height - 1 do folded = folded | cells >> row * width end
  return row_starts[lowest(cells)], places[lowest(folded)]
end

-- Reverses the order of `count` rows or columns, of which `first` is one and `step` leads on.
local function mirror(cells, first, step, count)
  for line = 0, count // 2 - 1 do
    local distance = (count - 1 - 2 * line) * step
    local change = (cells ~ cells >> distance) & first << line * step
    cells = cells ~ change ~ change << distance
  end
  return cells
end

-- The least of the mirror images, each pushed into the top left corner.
local function least_image(cells)
  local across, down = mirror(cells, left, 1, width), mirror(cells, top, width, height)
  local both = mirror(across, top, width, height)
  local above, before = margins(cells)
  local below, after = margins(both)
  return math.min(cells >> above + before, across >> above + after, down >> below + before,
    both >> below + after)
end

-- The free cells that hang together, each in one spelling. A single cell is of no use to anyone.
function regions(covered)
  local free = all & ~covered
  local across, down = free & (free & ~left) >> 1, free & free >> width -- where a domino may start
  local two_across, two_down = across & across >> 1, down & down >> width
  local rest, is_first = across | across << 1 | down | down << width, true
  while rest ~= 0 do
    local region, grown = 0, rest & -rest
    while grown ~= region and grown ~= rest do
      region = grown
      grown = grown | across ~ across + (grown & across) -- the carry runs along a row
      grown = grown | (grown & down) << width
      grown = grown | (grown & two_down) << 2 * width
      grown = grown | grown >> 1 & across
      grown = grown | grown >> 2 & two_across
      grown = grown | grown >> width & down
    end
    rest = rest ~ grown
    local part = all ~ least_image(grown)
    if is_first then to(part) else plus(part) end
    is_first = false
  end
end

function show(covered)
  local text = ""
  for row = 1, height do
    for column = 1, width do text = text .. (covered & cell(row, column) == 0 and "." or "#") end
    text = text .. "\n"
  end
  return text
end
