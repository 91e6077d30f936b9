-- The same game as kayles-bits.lua, with the sets that a graph provides.
settings = { "G:graph" }

function start() return G.all end

function moves(rest)
  for _, v in ipairs(G.vertices(rest)) do to(rest & ~G.closed(v)) end
end
