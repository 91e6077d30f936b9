-- Remove a run of adjacent cards (AtCoder ABC278 G).
-- The cards 1 to n lie in a row. The move "x y" removes y adjacent cards from x on, where
-- l <= y <= r. A player with no move loses.
-- Example: n=6 l=1 r=2

params = { "n" }
settings = { "l", "r" }

-- A part is a run of cards: its first card, and its length.
function start(n) return 1, n end

function moves(first, length)
  for y = math.max(l, 1), math.min(r, length) do
    for left = 0, length - y do
      local x = first + left
      to(first, left) plus(x + y, length - left - y) as(x, y)
    end
  end
end

-- Where a run lies matters only to the names of its moves.
function key(_, length) return length end

function show(first, length)
  return length == 0 and "none" or first .. ".." .. first + length - 1
end
