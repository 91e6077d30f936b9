-- Both sides lay dominoes, across or down.
-- A player with no move loses. The free cells fall into regions, each with its own rows and
-- columns. The move "row column across" or "row column down" names a domino's top left cell.
-- Example: rows=3 columns=4

settings = { "rows", "columns" }

-- A part has a bit for each cell of a region, which is pushed into the top left corner. Each row
-- has columns + 1 bits. The last stays empty, so that no domino lies over the edge.
local function cell(row, column) return 1 << (row - 1) * (columns + 1) + column - 1 end
local function top_row() return (1 << columns) - 1 end
local function left_column() return (cell(rows, 1) - 1) // (cell(2, 1) - 1) | cell(rows, 1) end

function start()
  assert(rows >= 1 and columns >= 1, "the board needs a row and a column")
  assert(columns < 64 // rows, "rows * (columns + 1) can be 64 at most")
  return top_row() * left_column()
end

-- Makes the move that leaves these cells. A region of one cell is of no use to anyone.
local function leave(free)
  local top, left, down, parts = top_row(), left_column(), columns + 1, 0
  while free ~= 0 do
    local region, grown = 0, free & -free
    while region ~= grown do
      region = grown
      grown = (region | region << 1 | region >> 1 | region << down | region >> down) & free
    end
    free = free ~ region
    if region & region - 1 ~= 0 then
      while region & top == 0 do region = region >> down end
      while region & left == 0 do region = region >> 1 end
      if parts == 0 then to(region) else plus(region) end
      parts = parts + 1
    end
  end
  if parts == 0 then to(0) end
end

function moves(free)
  for row = 1, rows do
    for column = 1, columns do
      local at = cell(row, column)
      local across, down = at | at << 1, at | at << columns + 1
      if free & across == across then leave(free ~ across) as(row, column, "across") end
      if row < rows and free & down == down then leave(free ~ down) as(row, column, "down") end
    end
  end
end

local function flip(free, edge, step)
  local image = 0
  while free ~= 0 do image, free = image << step | free & edge, (free & ~edge) >> step end
  return image
end

-- The least of the region's mirror images.
function key(free)
  local top, mirror = top_row(), flip(free, left_column(), 1)
  return math.min(free, mirror, flip(free, top, columns + 1), flip(mirror, top, columns + 1))
end

function show(free)
  local text = ""
  for row = 1, rows do
    for column = 1, columns do text = text .. (free & cell(row, column) ~= 0 and "." or "#") end
    text = text .. "\n"
  end
  return text
end
