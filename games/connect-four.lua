-- Drop discs into columns, to get four in a line.
-- A move names a column. The line may be upright, level or slanting, and a full board with none is
-- a draw. The usual board has a width of 7 and a height of 6.
-- Example: width=4 height=4

settings = { "width", "height" }
stuck = DRAW

-- A position is two sets of bits: the mover's discs, and the other player's. Each column has
-- height + 1 bits, from its foot up. The last stays empty, so that no line runs over the edge.
local function cell(column, row) return 1 << (column - 1) * (height + 1) + row - 1 end

function start()
  assert(width >= 1 and height >= 1, "the board needs a column and a row")
  assert(height < 64 // width, "width * (height + 1) can be 64 at most")
  return 0, 0
end

-- The cells that would give these discs four in a line.
local function threats(discs)
  local cells = discs << 1 & discs << 2 & discs << 3
  for step = height, height + 2 do
    local left, right = discs << step, discs >> step
    cells = cells | left & left << step & (left << 2 * step | right)
      | right & right >> step & (right >> 2 * step | left)
  end
  return cells
end

function over(_, theirs) return threats(theirs) & theirs ~= 0 and LOSS end

function moves(mine, theirs)
  local feet = 0
  for column = 1, width do feet = feet | cell(column, 1) end
  local empty = (feet << height) - feet ~ (mine | theirs)
  local open = (mine | theirs) + feet & empty
  local winning, danger = threats(mine), threats(theirs) & empty
  for column = 1, width do
    local disc = open & cell(column, height + 1) - cell(column, 1)
    if disc ~= 0 then
      -- Win, or else block, or else make threats, near the centre. Do not open a cell for a loss.
      local rank, made = 0, threats(mine | disc) & empty
      while made ~= 0 do rank, made = rank + 1, made & made - 1 end
      if disc & winning ~= 0 then rank = 200
      elseif disc & danger ~= 0 then rank = 100
      elseif (open | disc << 1) & danger ~= 0 then rank = -1 end
      to(theirs, mine | disc) as(column) prefer(rank * width - math.abs(2 * column - width - 1))
    end
  end
end

-- A column's sum tells both its height and whose discs it has. Mirror images share the lesser one.
function key(mine, theirs)
  local sum, mirror, bits = mine + (mine | theirs), 0, height + 1
  for column = 0, width - 1 do mirror = mirror << bits | sum >> column * bits & (1 << bits) - 1 end
  return math.min(sum, mirror)
end

function show(mine, theirs)
  local text, discs, x, o = "", mine | theirs, mine, theirs
  while discs ~= 0 do discs, x, o = discs & discs - 1, o, x end -- X starts
  for row = height, 1, -1 do
    for column = 1, width do
      local at = cell(column, row)
      text = text .. (x & at ~= 0 and "X" or o & at ~= 0 and "O" or ".")
    end
    text = text .. "\n"
  end
  return text
end
