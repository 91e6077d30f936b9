-- The game catch-me. A cell is a number from 0, and -1 stands for a piece that is not yet placed.

settings = { "n", "m", "a", "b" }
partisan = true
endless = wins(2)

function start() return -1, -1 end

function over(chaser, runner)
  if runner >= 0 and chaser == runner then return wins(1) end
end

function moves(chaser, runner)
  local here, jump = turn == 1 and chaser or runner, turn == 1 and a or b
  for cell = 0, n * m - 1 do
    if here < 0 or math.abs(cell // m - here // m) + math.abs(cell % m - here % m) <= jump then
      if turn == 1 then to(cell, runner) else to(chaser, cell) end
    end
  end
end
