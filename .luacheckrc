-- Every Lua file here is a rules file.
std = "lua54"
max_line_length = 100
globals = {
  "params", "settings", "partisan", "scored", "stuck", "endless", "players",
  "start", "moves", "over", "key", "unmoves", "show",
}
read_globals = {
  "to", "plus", "as", "gain", "again", "from", "sorted", "turn", "wins", "WIN", "LOSS", "DRAW",
}

-- A file's settings are globals of its own.
for name, names in pairs {
  ["berzerk"] = { "n", "mine", "yours" },
  ["cards"] = { "l", "r" },
  ["cat-and-mouse"] = { "graph" },
  ["catch-me"] = { "n", "m", "a", "b" },
  ["deque"] = { "a" },
  ["domineering"] = { "rows", "columns" },
  ["sticks"] = { "takes" },
  ["stone-game-ii"] = { "piles" },
  ["strips"] = { "width" },
} do
  files["**/" .. name .. ".lua"] = { read_globals = names }
end
