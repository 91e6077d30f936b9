-- Every Lua file here is a rules file.
std = "lua54"
max_line_length = 100
globals = {
  "params", "settings", "partisan", "scored", "stuck", "endless", "players", "problem",
  "start", "moves", "over", "key", "unmoves", "show", "regions",
}
read_globals = {
  "to", "plus", "as", "gain", "again", "prefer", "from", "sorted", "turn", "wins",
  "subgraph", "WIN", "LOSS", "DRAW",
}

-- A file's settings are globals of its own.
for name, names in pairs {
  ["arc-kayles"] = { "G" },
  ["berzerk"] = { "n", "mine", "yours" },
  ["between"] = { "L", "R" },
  ["breakthrough"] = { "rows", "columns" },
  ["cards"] = { "l", "r" },
  ["cat-and-mouse"] = { "graph" },
  ["catch-me"] = { "n", "m", "a", "b" },
  ["col"] = { "G", "marks" },
  ["connect-four"] = { "width", "height" },
  ["cram"] = { "rows", "columns" },
  ["cut-tree"] = { "edges" },
  ["deque"] = { "a" },
  ["domination"] = { "G" },
  ["domineering"] = { "rows", "columns", "board" },
  ["dots-and-boxes"] = { "rows", "columns" },
  ["four"] = { "w", "h" },
  ["kayles-bits"] = { "G" },
  ["kayles-sets"] = { "G" },
  ["node-kayles"] = { "G" },
  ["othello"] = { "rows", "columns" },
  ["plain-cram"] = { "r", "c" },
  ["plain-four"] = { "width", "height" },
  ["snort"] = { "G", "marks" },
  ["sticks"] = { "takes" },
  ["stone-game-ii"] = { "piles" },
  ["strips"] = { "width" },
  ["walk"] = { "grid" },
} do
  files["**/" .. name .. ".lua"] = { read_globals = names }
end
files["bench/problems"] = { read_globals = { "d", "edges", "k" } }
