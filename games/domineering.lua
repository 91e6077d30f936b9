-- One side lays vertical dominoes, the other horizontal ones.
-- The move "row column" names a domino's top left cell. Vertical starts, and a player with no move
-- loses. To let Horizontal start, swap the rows and the columns.
-- Example: rows=4 columns=4

settings = { "rows", "columns" }
partisan = true
players = { "Vertical", "Horizontal" }

-- A position has a bit for each covered cell.
local function cell(row, column) return 1 << (row - 1) * columns + column - 1 end

function start()
  assert(rows >= 1 and columns >= 1 and rows <= 64 // columns, "the board needs 1 to 64 cells")
  return 0
end

function moves(covered)
  local down, right = 2 - turn, turn - 1
  local shape = 1 | cell(1 + down, 1 + right)
  for row = 1, rows - down do
    local domino = shape * cell(row, 1)
    for column = 1, columns - right do
      if covered & domino == 0 then to(covered | domino) as(row, column) end
      domino = domino << 1
    end
  end
end

function show(covered)
  local text = ""
  for row = 1, rows do
    for column = 1, columns do text = text .. (covered & cell(row, column) == 0 and "." or "#") end
    text = text .. "\n"
  end
  return text
end
