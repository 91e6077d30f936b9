params = { "n" }

function moves(n)
  for left = 0, n - 2 do to(left) plus(n - 2 - left) end
end
