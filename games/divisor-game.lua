-- Replace a heap by two of its divisors (Project Euler 550).
-- Both must lie strictly between 1 and the heap, and they may be equal. A player with no move
-- loses. To count games of k heaps, add --copies k to count.
-- Example: n=12

params = { "n" }

function moves(n)
  local divisors, d = {}, 2
  while d * d <= n do
    if n % d == 0 then
      table.insert(divisors, d)
      if d * d < n then table.insert(divisors, n // d) end
    end
    d = d + 1
  end
  for i = 1, #divisors do
    for j = i, #divisors do to(divisors[i]) plus(divisors[j]) end
  end
end
