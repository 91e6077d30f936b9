-- Choose an edge of a graph, and remove both of its ends (Arc Kayles).
-- A player with no move loses. A move is named by the two ends. On a grid, this is Cram.
-- Example: G=grid:3x4

settings = { "G:graph" }
key = subgraph

function start() G.split(G.all) end

function moves(rest)
  for _, v in ipairs(G.vertices(rest)) do
    for _, w in ipairs(G.vertices(rest & G.open(v))) do
      if v < w or G.open(w) & G.set(v) == 0 then -- each edge once, even if it is an arc
        G.split(rest & ~G.set(v, w)) as(G.label(v), G.label(w))
      end
    end
  end
end
