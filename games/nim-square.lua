-- Take a square number from a heap (Project Euler 310).
-- A player with no move loses. To count games of three heaps, add --copies 3 to count.
-- Example: n=29

params = { "n" }

function moves(n)
  local root = 1
  while root * root <= n do
    to(n - root * root)
    root = root + 1
  end
end
