-- Take any amount from one of several heaps.
-- A player with no move loses. Each heap is a part of its own, so nim values add them up.
-- Example: heaps=3,4,5

params = { "heaps[]" }

function start(heaps)
  for _, heap in ipairs(heaps) do
    assert(heap >= 0, "a heap cannot be negative")
    plus(heap)
  end
  if #heaps == 0 then return 0 end
end

function moves(heap)
  for left = 0, heap - 1 do to(left) end
end
