params = { "i", "j" }
scored = true

function moves(i, j)
  if i <= j then
    to(i + 1, j) gain(i * i % 1009)
    to(i, j - 1) gain(j * j % 1009)
  end
end
