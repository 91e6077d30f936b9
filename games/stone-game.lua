-- Take alike from one, two or three heaps (Project Euler 260).
-- There are three heaps, and a move takes the same positive amount from any of them. A player with
-- no move loses.
-- Example: x=3 y=5 z=8

params = { "x", "y", "z" }
key = sorted

function moves(x, y, z)
  for heaps = 1, 7 do
    local a, b, c = heaps & 1, heaps >> 1 & 1, heaps >> 2
    local u, v, w = x - a, y - b, z - c
    while u >= 0 and v >= 0 and w >= 0 do
      to(u, v, w)
      u, v, w = u - a, v - b, w - c
    end
  end
end

function unmoves(x, y, z)
  for heaps = 1, 7 do
    local a, b, c, k = heaps & 1, heaps >> 1 & 1, heaps >> 2, 1
    while from(x + k * a, y + k * b, z + k * c) do k = k + 1 end
  end
end
