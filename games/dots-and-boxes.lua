-- Join dots, and score the boxes that you close.
-- The board has so many rows and columns of boxes. The move "row column across" or "row column
-- down" draws a line from that dot. Whoever draws a box's fourth side scores 1, and moves again.
-- Example: rows=2 columns=2

settings = { "rows", "columns" }
scored = true

-- A position has a bit for each line that is drawn. In the picture, dots and boxes have an even
-- x + y and lines have an odd one, so every second place is a line.
local function line(x, y) return 1 << (y * (2 * columns + 1) + x) // 2 end

function start()
  assert(rows >= 1 and columns >= 1, "the board needs a row and a column of boxes")
  assert(rows < 64 and columns < 64 and 2 * rows * columns + rows + columns <= 64,
    "the board can have 64 lines at most, as 5 x 5 boxes have 60")
  return 0
end

-- 1 if there is a closed box at this place, and otherwise 0.
local function closed(drawn, x, y)
  if x < 0 or y < 0 or x > 2 * columns or y > 2 * rows then return 0 end
  local sides = line(x - 1, y) | line(x + 1, y) | line(x, y - 1) | line(x, y + 1)
  return drawn & sides == sides and 1 or 0
end

function moves(drawn)
  for y = 0, 2 * rows do
    local dx, dy = y % 2, 1 - y % 2 -- from a line to the boxes beside it
    for x = dy, 2 * columns, 2 do
      local after = drawn | line(x, y)
      if after ~= drawn then
        local boxes = closed(after, x - dx, y - dy) + closed(after, x + dx, y + dy)
        to(after) as(y // 2 + 1, x // 2 + 1, dx == 0 and "across" or "down")
        if boxes > 0 then gain(boxes) again() end
      end
    end
  end
end

function show(drawn)
  local text = ""
  for y = 0, 2 * rows do
    for x = 0, 2 * columns do
      local is_drawn = (x + y) % 2 == 1 and drawn & line(x, y) ~= 0
      text = text .. (is_drawn and (y % 2 == 0 and "-" or "|") or (x | y) % 2 == 0 and "+" or " ")
    end
    text = text .. "\n"
  end
  return text
end
