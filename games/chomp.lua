-- Bite a corner off a bar of chocolate.
-- The move "row column" takes that cell and all at or beyond its row and column. Whoever has only
-- the cell 1 1 left loses.
-- Example: rows=3 columns=4

params = { "rows", "columns" }

-- A position is the length of each row.
function start(rows, columns)
  assert(rows >= 1 and columns >= 1, "the bar needs a row and a column")
  local lengths = {}
  for row = 1, rows do lengths[row] = columns end
  return table.unpack(lengths)
end

function moves(...)
  for row, length in ipairs { ... } do
    local after = { ... }
    for column = length, row == 1 and 2 or 1, -1 do
      for below = row, #after do
        if after[below] >= column then after[below] = column - 1 end
      end
      to(table.unpack(after)) as(row, column)
    end
  end
end

function show(...)
  local text = ""
  for _, length in ipairs { ... } do
    if length > 0 then text = text .. ("#"):rep(length) .. "\n" end
  end
  return text
end
