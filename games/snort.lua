-- Colour a vertex of a graph, but never next to one of the other colour (Snort).
-- Left starts, and a player with no move loses. A move is named by its vertex. To keep some
-- vertices for one player, give marks, with a character for each vertex: L or R for a vertex that
-- only Left or only Right may colour, and . for any other.
-- Example: G=path:7

settings = { "G:graph", "|", "marks:text" }
partisan = true
players = { "Left", "Right" }
key = subgraph

-- A position is the vertices that Left may colour, and those that Right may.
function start()
  local left, right = G.all, G.all
  if marks then
    assert(#marks == G.order and not marks:find("[^LR.]"),
      "marks needs L, R or . for each of the " .. G.order .. " vertices")
    for v = 1, G.order do
      if marks:sub(v, v) == "R" then left = left & ~G.set(v) end
      if marks:sub(v, v) == "L" then right = right & ~G.set(v) end
    end
  end
  G.split(left, right)
end

function moves(left, right)
  for _, v in ipairs(G.vertices(turn == 1 and left or right)) do
    local own, others = ~G.set(v), ~G.closed(v)
    if turn == 1 then
      G.split(left & own, right & others)
    else
      G.split(left & others, right & own)
    end
    as(G.label(v))
  end
end
