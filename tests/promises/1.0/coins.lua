-- Take a coin from either end of a row, and score it. Whoever takes a 1 moves again.
params = { "row[]" }
scored = true

function moves(...)
  local row = { ... }
  if #row == 0 then return end
  to(table.unpack(row, 2)) gain(row[1])
  if row[1] == 1 then again() end
  to(table.unpack(row, 1, #row - 1)) gain(row[#row])
  if row[#row] == 1 then again() end
end
