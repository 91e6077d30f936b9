-- Paint `width` adjacent free squares of some strips. A player with no move loses.
params = { "strips[]" }
settings = { "width" }
players = { "Ann", "Ben" }
stuck = LOSS
key = sorted

function start(strips)
  for i = 2, #strips do plus(strips[i]) end
  return strips[1]
end

function moves(n)
  for left = 0, n - width do
    to(left) plus(n - width - left) as("at", left + 1)
  end
end

function show(n) return n .. " free" end
