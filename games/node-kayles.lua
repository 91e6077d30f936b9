-- Choose a vertex of a graph, and remove it with its neighbours (Node Kayles).
-- A player with no move loses. A move is named by its vertex.
-- Example: G=grid:3x4

settings = { "G:graph" }
key = subgraph

function start() G.split(G.all) end

function moves(rest)
  for _, v in ipairs(G.vertices(rest)) do
    G.split(rest & ~G.closed(v)) as(G.label(v))
  end
end
