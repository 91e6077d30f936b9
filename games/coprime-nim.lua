-- Take an amount coprime to the heap (Project Euler 560).
-- A player with no move loses. To count games of k heaps, add --copies k to count.
-- Example: n=9

params = { "n" }

local function gcd(a, b)
  while b > 0 do a, b = b, a % b end
  return a
end

function moves(n)
  for take = 1, n do
    if gcd(n, take) == 1 then to(n - take) end
  end
end
