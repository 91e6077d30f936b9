-- An amazon moves as a queen does, then shoots an arrow that blocks a cell.
-- The arrow flies as a queen moves too, and neither passes over anything. Left has the amazons x
-- and starts, Right has the amazons o, and a player with no move loses. Give the board's rows
-- joined by |, with . for an empty cell and # for a blocked one. The move "1 1 - 1 3 / 2 2" goes
-- from row 1 and column 1 to row 1 and column 3, and shoots at row 2 and column 2.
-- Example: board='x..|...|..o'

params = { "board:text" }
partisan = true
players = { "Left", "Right" }

-- A position is the bits of the cells with x, with o and with nothing, and the board's size.
function start(board)
  local stray = board:match("[^xoXO.#|][\128-\191]*")
  if stray then
    error("the board has '" .. stray .. "': write x and o for amazons, . for an empty cell, # " ..
      "for a blocked one and | between rows")
  end
  local bits = { x = 0, o = 0, ["."] = 0, ["#"] = 0 }
  local rows, columns, at = 0, #board:match("[^|]*"), 0
  board = board:lower() .. "|"
  for i = 1, #board do
    local letter = board:sub(i, i)
    if letter == "|" then
      rows = rows + 1
      assert(at == rows * columns, "the board's rows differ in length: fill the short ones with #")
    else
      bits[letter], at = bits[letter] | 1 << at, at + 1
    end
  end
  assert(at >= 1 and at <= 64, "the board needs 1 to 64 cells")
  return bits.x, bits.o, bits["."], rows, columns
end

function moves(x, o, free, rows, columns)
  local function cell(row, column)
    return column >= 1 and column <= columns and 1 << (row - 1) * columns + column - 1 or 0
  end

  local function shoot(row, column, new_row, new_column)
    local step = cell(row, column) | cell(new_row, new_column)
    local new_x, new_o, open = turn == 1 and x ~ step or x, turn == 2 and o ~ step or o, free ~ step
    for down = -1, 1 do
      for right = -1, 1 do
        local r, c = new_row + down, new_column + right
        while open & cell(r, c) ~= 0 do
          to(new_x, new_o, open ~ cell(r, c), rows, columns)
          as(row, column, "-", new_row, new_column, "/", r, c)
          r, c = r + down, c + right
        end
      end
    end
  end

  local function move(row, column)
    for down = -1, 1 do
      for right = -1, 1 do
        local r, c = row + down, column + right
        while free & cell(r, c) ~= 0 do
          shoot(row, column, r, c)
          r, c = r + down, c + right
        end
      end
    end
  end

  for at = 0, rows * columns - 1 do
    if (turn == 1 and x or o) >> at & 1 == 1 then move(at // columns + 1, at % columns + 1) end
  end
end

-- The territories that blocked cells wall off, each pushed into the corner. One with no amazon or
-- no empty cell has no move.
function regions(x, o, free, rows, columns)
  local amazons, open, top, left, is_first = x | o, x | o | free, (1 << columns) - 1, 0, true
  for _ = 0, rows do left = left << columns | 1 end -- with a row to spare, so that nothing wraps
  while amazons ~= 0 do
    local before, area = 0, amazons & -amazons
    while area ~= before and area ~= open do
      before = area
      area = area | area << 1 & ~left | (area & ~left) >> 1
      area = (area | area << columns | area >> columns) & open
    end
    amazons = amazons & ~area
    if area & free ~= 0 then
      local shift = 0
      while area >> shift & top == 0 do shift = shift + columns end
      while area >> shift & left == 0 do shift = shift + 1 end
      local new_x, new_o, rest = (x & area) >> shift, (o & area) >> shift, (free & area) >> shift
      if is_first then
        to(new_x, new_o, rest, rows, columns)
      else
        plus(new_x, new_o, rest, rows, columns)
      end
      is_first = false
    end
  end
end

function show(x, o, free, rows, columns)
  local text = ""
  for at = 0, rows * columns - 1 do
    local bit = 1 << at
    text = text .. (x & bit ~= 0 and "x" or o & bit ~= 0 and "o" or free & bit ~= 0 and "." or "#")
      .. (at % columns == columns - 1 and "\n" or "")
  end
  return text
end
