-- Step a token round a ring until it lands on 0 (Codeforces 786A).
-- The ring is 0 to n - 1, and the token starts on place. The first player's step sizes are mine,
-- and the second's are yours. Landing on 0 wins, and endless play is a draw.
-- Example: place=4 n=5 mine=2,3 yours=1,2,3

params = { "place" }
settings = { "n", "mine[]", "yours[]" }
partisan = true

function over(place)
  if place % n == 0 then return LOSS end
end

function moves(place)
  for _, step in ipairs(turn == 1 and mine or yours) do
    to((place + step) % n) as(step)
  end
end
