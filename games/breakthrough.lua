-- Race a pawn to the far side of the board.
-- White starts with rows 1 and 2 full, and Black with the last two. A pawn steps forward, straight
-- or diagonally, and captures only diagonally. The move "a2 b3" names two cells by column and row.
-- Whoever reaches the far row wins, and a player with no move loses.
-- Example: rows=5 columns=2

settings = { "rows", "columns" }
partisan = true
players = { "White", "Black" }

-- A position is two sets of bits: White's pawns, and Black's. Row 1 has the lowest bits.
local function whole(row) return (1 << columns) - 1 << (row - 1) * columns end
local function name(i) return string.char(97 + i % columns) .. i // columns + 1 end

function start()
  assert(rows >= 4 and columns >= 1, "the board needs 4 rows and a column")
  assert(rows <= 64 // columns, "the board can have 64 cells at most")
  return whole(1) | whole(2), whole(rows - 1) | whole(rows)
end

function over(white, black)
  return white & whole(rows) ~= 0 and wins(1) or black & whole(1) ~= 0 and wins(2)
end

function moves(white, black)
  local mine, forward = white, columns
  if turn == 2 then mine, forward = black, -columns end
  for i = 0, rows * columns - 1 do
    if mine >> i & 1 == 1 then
      for side = i % columns > 0 and -1 or 0, i % columns < columns - 1 and 1 or 0 do
        local target = 1 << i + forward + side
        if target & (side == 0 and white | black or mine) == 0 then
          local moved = mine ~ 1 << i | target
          if turn == 1 then to(moved, black & ~target) else to(white & ~target, moved) end
          as(name(i), name(i + forward + side))
        end
      end
    end
  end
end

function show(white, black)
  local text = ""
  for row = rows, 1, -1 do
    for i = (row - 1) * columns, row * columns - 1 do
      text = text .. (white >> i & 1 == 1 and "W" or black >> i & 1 == 1 and "B" or ".")
    end
    text = text .. "\n"
  end
  return text
end
