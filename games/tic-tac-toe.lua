-- Three in a row on a 3 x 3 board.
-- X starts. The move "row column" marks a cell, and a full board with no row of three is a draw.

partisan = true
players = { "X", "O" }
stuck = DRAW

-- A position is the board, row by row.
function start() return "........." end

function over(board)
  for _, line in ipairs { "^xxx", "^...xxx", "xxx$", "x..x..x", "x...x...x", "^..x.x.x" } do
    if board:find((line:gsub("x", players[3 - turn]))) then return LOSS end
  end
end

function moves(board)
  for i in board:gmatch("()%.") do
    to(board:sub(1, i - 1) .. players[turn] .. board:sub(i + 1))
    as((i + 2) // 3, (i - 1) % 3 + 1)
  end
end

-- The least of the board's turns and mirror images.
function key(board)
  local least = board
  for i = 1, 7 do
    board = board:gsub(("(.)"):rep(9), i == 4 and "%3%2%1%6%5%4%9%8%7" or "%7%4%1%8%5%2%9%6%3")
    if board < least then least = board end
  end
  return least
end

function show(board) return (board:gsub("...", "%0\n")) end
