-- Both sides lay dominoes on a board of 5 x 5, whose covered cells are bits.
params = { "covered" }

local dominoes = {}
for cell = 0, 24 do
  if cell % 5 < 4 then table.insert(dominoes, 3 << cell) end
  if cell < 20 then table.insert(dominoes, 33 << cell) end
end

function moves(covered)
  for i = 1, #dominoes do
    local domino = dominoes[i]
    if covered & domino == 0 then to(covered | domino) end
  end
end
