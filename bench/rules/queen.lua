params = { "x", "y" }

function moves(x, y)
  for left = 0, x - 1 do to(left, y) end
  for left = 0, y - 1 do to(x, left) end
  for take = 1, math.min(x, y) do to(x - take, y - take) end
end
