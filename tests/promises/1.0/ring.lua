-- On a ring of 12 places, player 1 steps 2 or 4 on, and player 2 steps 4. Landing on 0 wins, on 5
-- loses, and on 7 draws. Endless play is won by player 2.
params = { "place" }
partisan = true
endless = wins(2)

function start(place) return "on the ring", place end

function over(_, place) return ({ [0] = LOSS, [5] = WIN, [7] = DRAW })[place] end

function moves(label, place)
  if turn == 1 then to(label, (place + 2) % 12) end
  to(label, (place + 4) % 12)
end
