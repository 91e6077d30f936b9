-- Take at most twice what was last taken (Project Euler 692).
-- The opener takes any amount from a heap of n. A player with no move loses.
-- Example: n=18

params = { "n" }

-- A position is the heap, and the most that may be taken.
function start(n) return n, n end

function moves(n, most)
  for take = 1, most do
    to(n - take, math.min(n - take, 2 * take)) as(take)
  end
end

function show(n, most) return n .. " left, and " .. most .. " may be taken" end
