params = { "n" }

function moves(n)
  for root = 1, math.floor(math.sqrt(n)) do to(n - root * root) end
end
