-- A mouse runs for its hole on a graph (LeetCode 913).
-- The graph lists the neighbours of each vertex, from 0. The mouse starts on 1 and moves first, and
-- the cat on 2. Each must cross an edge, and the cat may not enter 0. The mouse wins on 0, and the
-- cat by meeting it. Endless play is a draw.
-- Example: graph=[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]

settings = { "graph[][]" }
partisan = true
players = { "Mouse", "Cat" }

function start() return 1, 2 end

function over(mouse, cat)
  if mouse == 0 then return wins(1) end
  if mouse == cat then return wins(2) end
end

function moves(mouse, cat)
  local neighbours = graph[(turn == 1 and mouse or cat) + 1]
  for _, vertex in ipairs(assert(neighbours, "the graph lacks a vertex")) do
    if turn == 1 then
      to(vertex, cat) as(vertex)
    elseif vertex ~= 0 then
      to(mouse, vertex) as(vertex)
    end
  end
end

function show(mouse, cat)
  return "The mouse is on " .. mouse .. ", and the cat on " .. cat .. "."
end
