-- Take from either of two heaps, or alike from both.
-- In Wythoff's game a move takes any positive amount from one heap, or the same amount from both.
-- A player with no move loses.
-- Example: x=10 y=7

params = { "x", "y" }

function moves(x, y)
  assert(x >= 0 and y >= 0, "a heap cannot be negative")
  for left = 0, x - 1 do to(left, y) end
  for left = 0, y - 1 do to(x, left) end
  for take = math.min(x, y), 1, -1 do to(x - take, y - take) end
end

-- Optional: lost positions are rare, so it pays to work back from them.
function unmoves(x, y)
  for _, step in ipairs { { 1, 0 }, { 0, 1 }, { 1, 1 } } do
    local k = 1
    while from(x + k * step[1], y + k * step[2]) do k = k + 1 end
  end
end
