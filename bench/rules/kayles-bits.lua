-- Node Kayles on up to 64 vertices, with bitmasks made by hand.
settings = { "G:graph" }

local closed = {}
function settings.setup()
  for v = 1, G.order do
    closed[v] = 1 << v - 1
    for _, w in ipairs(G.neighbours[v]) do closed[v] = closed[v] | 1 << w - 1 end
  end
end

function start() return ~(-1 << G.order) end

function moves(rest)
  for v = 1, G.order do
    if rest >> v - 1 & 1 == 1 then to(rest & ~closed[v]) end
  end
end
