-- Take a square number of stones from a heap. A player with no move loses.
-- Example: n=29

params = { "n" }

-- Call to(...) with the position that each move leaves, and as(...) to name the move.
function moves(n)
  local root = 1
  while root * root <= n do
    to(n - root * root) as("take", root * root)
    root = root + 1
  end
end

-- Optional: how a position looks in play.
function show(n)
  return n .. " stones"
end
