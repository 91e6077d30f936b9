-- Choose vertices of a graph until they dominate it (the domination game).
-- A vertex dominates itself and its neighbours, and each choice must dominate a new vertex.
-- Dominator starts and wants few choices, and Staller wants many. So the score is minus the number
-- of vertices played, and only the score matters. With --first 2 Staller starts, and the score is
-- that number. A move is named by its vertex.
-- Example: G=path:11

settings = { "G:graph" }
scored = true
partisan = true
players = { "Dominator", "Staller" }
key = subgraph

-- A position is the vertices that are not yet dominated, and those that may be played.
function start() return G.all, G.all end

function moves(open, playable)
  local candidates = G.vertices(playable)
  for _, v in ipairs(candidates) do
    local still_open, spent = open & ~G.closed(v), 0
    for _, w in ipairs(candidates) do
      if G.closed(w) & still_open == 0 then spent = spent | G.set(w) end
    end
    to(still_open, playable & ~spent) gain(turn == 1 and -1 or 1) as(G.label(v))
  end
end
