-- Score the first or the last number of a row (AtCoder DP L).
-- The number leaves the row. Each side maximises its points minus the other's.
-- Example: a=10,80,90,30

settings = { "a[]" }
scored = true

-- A position is the first and the last index that are left.
function start() return 1, #a end

function moves(i, j)
  if i <= j then to(i + 1, j) gain(a[i]) as("left") end
  if i < j then to(i, j - 1) gain(a[j]) as("right") end
end

function show(i, j) return table.concat(a, " ", i, j) end
