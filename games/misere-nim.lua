-- Nim in which a player with no move wins.
-- A move takes any amount from one heap. Xor does not hold here, so all heaps are one position.
-- Example: heaps=1,1,1

params = { "heaps[]" }
stuck = WIN
key = sorted

function moves(...)
  local heaps = { ... }
  for i, heap in ipairs(heaps) do
    for left = 0, heap - 1 do
      heaps[i] = left
      to(table.unpack(heaps))
    end
    heaps[i] = heap
  end
end
