-- Enclose the other side's discs, to turn them over.
-- Black starts. A move such as "b1" names a column and a row, and must enclose a line of discs. A
-- player with no such move must pass, and the game ends when neither has one. Each disc scores 1,
-- and empty cells count for nobody.
-- Example: rows=4 columns=4

settings = { "rows", "columns" }
partisan = true
scored = true
players = { "Black", "White" }

-- A position is two sets of bits: Black's discs, and White's.
local function cell(row, column)
  if row < 1 or row > rows or column < 1 or column > columns then return 0 end
  return 1 << (row - 1) * columns + column - 1
end

function start()
  assert(rows >= 4 and columns >= 4 and (rows | columns) % 2 == 0, "each side must be 4, 6, 8, ...")
  assert(rows <= 64 // columns, "the board can have 64 cells at most")
  local r, c = rows // 2, columns // 2
  return cell(r, c + 1) | cell(r + 1, c), cell(r, c) | cell(r + 1, c + 1)
end

-- The discs that a move here would turn over, and their number.
local function enclosed(mine, theirs, row, column)
  local discs, count = 0, 0
  if (mine | theirs) & cell(row, column) ~= 0 then return discs, count end
  for down = -1, 1 do
    for right = -1, 1 do
      local line, k, at = 0, 1, cell(row + down, column + right)
      while theirs & at ~= 0 do
        line, k = line | at, k + 1
        at = cell(row + k * down, column + k * right)
      end
      if mine & at ~= 0 then discs, count = discs | line, count + k - 1 end
    end
  end
  return discs, count
end

function moves(black, white)
  local mine, theirs, must_pass = black, white, true
  if turn == 2 then mine, theirs = white, black end
  for i = 0, rows * columns - 1 do
    local discs, count = enclosed(mine, theirs, i // columns + 1, i % columns + 1)
    if count > 0 then
      to(black ~ discs | (2 - turn) << i, white ~ discs | (turn - 1) << i)
      gain(1 + 2 * count) as(string.char(97 + i % columns) .. i // columns + 1)
      must_pass = false
    end
  end
  if not must_pass then return end
  for i = 0, rows * columns - 1 do
    if enclosed(theirs, mine, i // columns + 1, i % columns + 1) ~= 0 then
      to(black, white) as("pass")
      return
    end
  end
end

function show(black, white)
  local text = ""
  for i = 0, rows * columns - 1 do
    text = text .. (black >> i & 1 == 1 and "B" or white >> i & 1 == 1 and "W" or ".")
    if (i + 1) % columns == 0 then text = text .. "\n" end
  end
  return text
end
