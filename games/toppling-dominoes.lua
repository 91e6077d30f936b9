-- Topple a domino to the left or the right, and all on that side fall.
-- Left may topple the dominoes l and starts, Right may topple the dominoes r, and either may topple
-- e. A player with no move loses. Write | between rows. The move "row column left" or
-- "row column right" names a domino and the way that it falls.
-- Example: board=lrrle

params = { "board:text" }
partisan = true
players = { "Left", "Right" }

-- A part is a row's number, how many of its dominoes have fallen on the left, and those that stand.
function start(board)
  local stray = board:match("[^lreLRE|][\128-\191]*")
  if stray then
    error("the board has '" .. stray .. "': write l for Left's domino, r for Right's, e for " ..
      "either's and | between rows")
  end
  local row, rest = 0, board:lower() .. "|"
  while rest ~= "" do
    local bar = rest:find("|")
    row = row + 1
    plus(row, 0, rest:sub(1, bar - 1))
    rest = rest:sub(bar + 1)
  end
end

function moves(row, fallen, dominoes)
  local theirs = turn == 1 and "r" or "l"
  for i = 1, #dominoes do
    if dominoes:sub(i, i) ~= theirs then
      to(row, fallen + i, dominoes:sub(i + 1)) as(row, fallen + i, "left")
      to(row, fallen, dominoes:sub(1, i - 1)) as(row, fallen + i, "right")
    end
  end
end

function key(_, _, dominoes)
  local mirrored = dominoes:reverse()
  return dominoes < mirrored and dominoes or mirrored
end

function regions(_, _, dominoes) to(0, 0, dominoes) end

function show(_, fallen, dominoes)
  return dominoes == "" and "_" or ("_"):rep(fallen) .. dominoes
end
