-- Take one of some given amounts (CSES 1729).
-- There are n sticks, and a move takes as many as one of the numbers in takes. A player with no
-- move loses.
-- Example: n=10 takes=1,3,4

params = { "n" }
settings = { "takes[]" }

function moves(n)
  for _, take in ipairs(takes) do
    if take > 0 and take <= n then to(n - take) as(take) end
  end
end
