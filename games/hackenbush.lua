-- Cut an edge of a stalk, and all that is above it falls.
-- Left may cut the edges l and starts, Right may cut the edges r, and either may cut e. A player
-- with no move loses. Write each stalk from the ground up, with | between stalks. The move
-- "stalk height" names an edge.
-- Example: board='lrl|rre'

params = { "board:text" }
partisan = true
players = { "Left", "Right" }

-- A part is a stalk's number and its edges.
function start(board)
  local stray = board:match("[^lreLRE|][\128-\191]*")
  if stray then
    error("the board has '" .. stray .. "': write l for Left's edge, r for Right's, e for " ..
      "either's and | between stalks")
  end
  local number, at = 0, 1
  repeat
    local edges = board:match("[^|]*", at):lower()
    number, at = number + 1, at + #edges + 1
    plus(number, edges)
  until at > #board + 1
end

function moves(number, edges)
  local theirs = turn == 1 and "r" or "l"
  for height = #edges, 1, -1 do
    if edges:sub(height, height) ~= theirs then
      to(number, edges:sub(1, height - 1)) as(number, height)
    end
  end
end

function key(_, edges) return edges end

function regions(_, edges) to(0, edges) end

function show(_, edges) return "_" .. edges end
