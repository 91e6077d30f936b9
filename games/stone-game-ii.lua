-- Score ever longer runs of piles (LeetCode 1140).
-- M starts at 1. The move X scores the first X piles that are left, where 1 <= X <= 2M, and M
-- becomes max(M, X). Each side maximises its points minus the other's.
-- Example: piles=2,7,9,4,4

settings = { "piles[]" }
scored = true

-- A position is the number of piles that are gone, and M.
function start() return 0, 1 end

function moves(gone, m)
  local points = 0
  for x = 1, math.min(2 * m, #piles - gone) do
    points = points + piles[gone + x]
    to(gone + x, math.max(m, x)) gain(points) as(x)
  end
end

function show(gone, m) return "M = " .. m .. ": " .. table.concat(piles, " ", gone + 1) end
