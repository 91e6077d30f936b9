-- Cut a heap into two unequal ones, as a rules file (CSES 2207).
-- A player with no move loses. The game grundy is the same, on the far faster heap engine.
-- Example: n=8

params = { "n" }

function moves(n)
  for small = 1, (n - 1) // 2 do
    to(small) plus(n - small)
  end
end
