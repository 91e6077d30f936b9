-- Calls the library functions that the sandbox replaces, at random and at their edges, and returns
-- a line for each call. It has its own generator, so that a plain Lua state draws the same. Of an
-- error only the fact is noted, since the sandbox words its own.
local lines, seed = {}, 1

local function draw(n)
  seed = seed * 48271 % 2147483647
  return seed % n + 1
end

local function pick(list) return list[draw(#list)] end

local function join(parts, most)
  local text = ""
  for _ = 2, draw(most) do text = text .. pick(parts) end
  return text
end

local function show(...)
  local shown = table.pack(...)
  for i = 1, shown.n do
    local value = shown[i]
    shown[i] = type(value) == "string" and ("%q"):format(value):gsub("\n", "n")
      or (type(value) == "number" or not value or value == true) and tostring(value)
      or type(value)
  end
  return table.concat(shown, ", ")
end

local function outcome(ok, ...) return ok and show(...) or "an error" end

local function try(name, call, ...)
  lines[#lines + 1] = name .. "(" .. show(...) .. ") gives " .. outcome(pcall(call, ...))
end

local function all_matches(...)
  local found, step = {}, string.gmatch(...)
  repeat found[#found + 1] = show(step()) until found[#found] == ""
  return table.concat(found, "; ")
end

local letters = {
  "a", "a", "a", "b", "b", "z", "1", " ", "(", ")", "-", "A", "]", "^", "%", "\0", "\200" }
local items = {
  "a", "a", "b", ".", "%a", "%d", "%S", "%u", "%z", "%Z", "[%z]", "[^%z]", "[ab]", "[^a]",
  "[a-c%d]", "[]a]", "[a-]", "[%a-z]", "[\0-a]", "*", "+", "-", "?", "*", "+", "-", "?", "(a)",
  "(.-)", "(%w+)", "()", "%b()", "%baa", "%f[%w]", "%f[%z]", "^", "$", "%1", "%2", "%(", "\0",
  "\200" }
local scraps = {
  "a", "z", "b", "f", "0", "1", "%", "%", "[", "]", "^", "-", "(", ")", "?", "*", "$", "\0" }
local replacements = {
  "<%0>", "%1%%", "%2", "%", "%a", "", 7, true, { a = "T", b = false, [1] = 2.5, z = {} },
  string.upper, show, function() end }
local starts = { -99, -3, -1, 0, 1, 1, 1, 1, 2, 4, 99, math.mininteger, math.maxinteger, 1.5, "2" }

for round = 1, 5000 do
  local subject, pattern = join(letters, 10), join(round % 3 == 0 and scraps or items, 7)
  try("find", string.find, subject, pattern, pick(starts), draw(6) == 1)
  try("match", string.match, subject, pattern, pick(starts))
  try("gmatch", all_matches, subject, pattern, pick(starts))
  try("gsub", string.gsub, subject, pattern, pick(replacements), pick { 99, 99, 2, 1, 0, -1 })
end

local bytes = ""
for byte = 0, 255 do bytes = bytes .. string.char(byte) end
for class in bytes:gmatch(".") do
  try("gsub", string.gsub, bytes, "%" .. class, "")
  try("gsub", string.gsub, bytes, "[%" .. class .. "]", "")
end

for _, count in ipairs { 31, 32, 33, 198, 199, 200, 201 } do
  for _, item in ipairs { "a?", "a?a", "a-", "a*b", "b?", "(a)", "()" } do
    try("find", string.find, (item == "a*b" and "ab" or "a"):rep(2 * count), item:rep(count))
  end
end
try("find", string.find, ("ab"):rep(150), ("a?ab"):rep(12) .. ("a?b"):rep(138))

-- Runs a table function on a list that notes each access, and claims some length.
local function spied(call)
  return function(length, ...)
    local log = {}
    local function note(_, key, value)
      log[#log + 1] = show(key, value)
      assert(#log < 50)
      return key
    end
    local list = setmetatable({}, { __index = note, __newindex = note,
      __len = function() return length end })
    return show(call(list, ...)), table.concat(log, " ")
  end
end

local places = { -2, -1, 0, 1, 2, 3, 4, 5, 6, math.maxinteger - 1, math.maxinteger,
  math.mininteger, 1.5 }
for _ = 1, 1500 do
  try("insert", spied(table.insert), pick(places), table.unpack({ pick(places), 0, 0 }, 1,
    draw(4) - 1))
  try("remove", spied(table.remove), pick(places), table.unpack({ pick(places) }, 1, draw(2) - 1))
  try("move", spied(table.move), 0, pick(places), pick(places), pick(places))
end

local function sorted(length, less)
  local list = {}
  for i = 1, length do list[i] = draw(99) end
  table.sort(list, less)
  return table.concat(list, " ")
end
for _, length in ipairs { 0, 1, 2, 3, 32, 33, 100, 256, 257, 1000 } do
  try("sort", sorted, length)
  try("sort", sorted, length, function(a, b) return a > b end)
  try("sort", sorted, length, "less")
  try("sort with ties", sorted, math.min(length, 256), function(a, b) return a // 9 < b // 9 end)
end

local function identity(...) return ... end
local oddities = { "ab", "", 2, 2.5, -1, false, {}, identity }
for _, name in ipairs { "string.find", "string.match", "string.gmatch", "string.gsub", "string.rep",
  "table.insert", "table.remove", "table.move", "table.sort", "coroutine.create", "coroutine.wrap",
  "coroutine.close", "_G.pairs", "_G.setmetatable", "_G.xpcall" } do
  local library, field = name:match("(.*)%.(.*)")
  for _ = 1, 300 do
    local arguments = {}
    oddities[7] = {}
    for i = 1, 5 do arguments[i] = oddities[draw(#oddities + 1)] end
    local call = _G[library][field]
    if call == xpcall then call = function(...) return (xpcall(...)) end end
    try(name, call, table.unpack(arguments, 1, draw(6) - 1))
  end
end
try("move", table.move, "ab", 1, 2, 1, {})
try("next", next, {})
try("next", next, 5)
try("next", next, { 7, 8 }, 1)
try("next", next, { 7, 8 }, 2)
try("randomseed", function() return math.randomseed(5, 6), math.random(1000) end)

-- Here the error's text is the file's own, so it counts.
local function closing(call) return setmetatable({}, { __close = call }) end
for i, body in ipairs {
  function(...) return coroutine.yield(...) end,
  function() error("stop", 0) end,
  function() error({}) end,
  function() error() end,
  function() local _ <close> = closing(identity) error("stop", 0) end,
  function() local _ <close> = closing(function(_, why) error(why .. "!", 0) end)
    error("stop", 0) end,
  function() return xpcall(coroutine.yield, identity, 1) end,
  function() return pairs(setmetatable({}, { __pairs = coroutine.yield })) end,
} do
  local step = coroutine.wrap(body)
  for _ = 1, 3 do
    try("wrap " .. i, pcall, function() return show(step(1, 2)) end)
  end
end

return table.concat(lines, "\n") .. "\n"
