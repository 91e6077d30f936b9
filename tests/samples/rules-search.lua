-- The players spell a word of n letters, and the last to add one wins.
params = { "n" }
function start(n) return n, "" end
function key(n, word) return word, -n end
function moves(n, word)
  if n > 0 then to(n - 1, word .. "a") to(n - 1, word .. "b") end
end
