/* The solver's certificates of rules files are valid, so the two hosts read the rules alike. */
#include "base/random.h"
#include "verifier/trip.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

/* A token on a graph. Each entry of `moves_of` is 16 * target + flags, and `ends` says how the game
 * ends on a vertex. */
static const char graph_game[] =
    "params = {'v'} settings = {'moves_of[][]', 'ends[]'}\n"
    "function over(v) return ({false, LOSS, WIN, DRAW})[ends[v] + 1] end\n"
    "function moves(v)\n"
    "  for _, move in ipairs(moves_of[v]) do\n"
    "    if not (sides and move & 3 == turn) then\n"
    "      to(move // 16)\n"
    "      if repeats and move & 12 == 0 then again() end\n"
    "      if splits and move & 12 == 4 then plus(move // 32 + 1) end\n"
    "      if points then gain(move % 7 - 2) end\n"
    "    end\n"
    "  end\n"
    "end\n";

typedef struct Style {
    const char *definitions;
    bool cycles;
    int endings; /* how many of no end, LOSS, WIN and DRAW occur */
} Style;

static void print_graph(FILE *out, Random *random, Style style, int order) {
    fprintf(out, "moves_of=[");
    for (int v = 1; v <= order; v++) {
        fprintf(out, "%s[", v > 1 ? "," : "");
        int targets = style.cycles ? order : v - 1;
        for (int i = 0, count = targets ? (int)random_below(random, 4) + (v > 3) : 0; i < count;
             i++)
            fprintf(out, "%s%d", i ? "," : "",
                    16 + (int)random_below(random, 16 * (uint64_t)targets));
        fprintf(out, "]");
    }
    fprintf(out, "] ends=[");
    for (int v = 1; v <= order; v++)
        fprintf(out, "%s%d", v > 1 ? "," : "",
                v > 3 ? 0 : (int)random_below(random, (uint64_t)style.endings));
    fprintf(out, "]");
}

static void random_games_come_back(void **state) {
    (void)state;
    static const Style styles[] = {
        {"", false, 2},
        {"", false, 4},
        {"", true, 4},
        {"repeats = true", true, 4},
        {"stuck = WIN", true, 1},
        {"sides = true partisan = true stuck = DRAW", true, 4},
        {"sides = true repeats = true endless = wins(1)", true, 4},
        {"endless = wins(2) stuck = DRAW", true, 4},
        {"stuck = wins(2)", true, 4},
        {"splits = true", false, 2},
        {"splits = true stuck = WIN", false, 1},
        {"splits = true sides = true partisan = true", false, 2},
        {"splits = true repeats = true", false, 2},
        {"points = true scored = true repeats = true", false, 4},
        {"points = true scored = true splits = true sides = true partisan = true", false, 2},
        {"function start(v) plus(v - 1) return v end", true, 2}};
    Random random = {1};
    int draws = 0;
    for (size_t trial = 0; trial < 20 * COUNT_OF(styles); trial++) {
        Style style = styles[trial % COUNT_OF(styles)];
        char source[1024], values[512];
        snprintf(source, sizeof source,
                 "sides, repeats, splits, points = false, false, false, false\n%s\n%s",
                 style.definitions, graph_game);
        write_file("game.lua", source);
        int order = 4 + (int)random_below(&random, 6);
        FILE *out = fmemopen(values, sizeof values, "w");
        print_graph(out, &random, style, order);
        fclose(out);
        const Trip *trip = round_trip("solve game.lua v=%d %s", order, values);
        draws += strcmp(trip->winner, "draw") == 0;
        if (strcmp(trip->score, "null") != 0)
            assert_contains(trip->statement, trip->score);
    }
    assert_in_range(draws, 20, 200);
}

static void the_gallery_comes_back(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(SOURCE_ROOT "/games/*", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        if (!build_takes(files.gl_pathv[i]))
            continue;
        const char *example = ask_field("example", "games '%s'", files.gl_pathv[i]);
        round_trip("solve '%s' %s", files.gl_pathv[i], strcmp(example, "null") ? example : "");
    }
    globfree(&files);
}

static void text_and_odd_files_come_back(void **state) {
    (void)state;
    write_file("my game.lua",
               "\xEF\xBB\xBF-- caf\xC3\xA9\r\nparams = {'word'}\r\n\r\n"
               "function moves(word)\r\n"
               "\tif #word > 0 then to(word:sub(2)) to(word:sub(1, -2) .. '', '\\0') end\r\n"
               "end");
    assert_contains(round_trip("solve 'my game.lua' 'word=a %%+\"b'")->statement, "second");
}

static void a_key_leaves_no_trace(void **state) {
    (void)state;
    write_file("nim.lua", "params = {'a', 'b'} key = sorted\n"
                          "function moves(a, b)\n"
                          "  for k = 1, a do to(a - k, b) end for k = 1, b do to(a, b - k) end\n"
                          "end\n");
    assert_contains(round_trip("solve nim.lua a=9 b=9")->statement, "a = 9, b = 9");
    assert_contains(round_trip("solve nim.lua a=9 b=4")->statement, "first");
}

static void rules_in_c_come_back(void **state) {
    (void)state;
    skip_unless(HAS_COMPILER);
    write_file("row.c", "#include <zermelo_rules.h>\n"
                        "const char *params = \"row[]\";\n"
                        "const int scored = 1;\n"
                        "void moves(const int64_t *p, int count) {\n"
                        "    for (int end = 0; count > 0 && end < 2; end++) {\n"
                        "        to_array(p + !end, count - 1);\n"
                        "        gain(p[end ? count - 1 : 0]);\n"
                        "    }\n"
                        "}\n");
    assert_contains(round_trip("solve row.c row=10,100,10")->statement, "the score is -80");
    ask_fails(ZM_BAD_INPUT, "--trust-rules", "verify trip.cert");
}

/* Each assertion runs in the solver, and again in the verifier. */
static void both_hosts_visit_keys_and_ties_in_one_order(void **state) {
    (void)state;
    write_file(
        "order.lua",
        "local function values(...)\n"
        "  local s = '' for _, v in ... do s = s .. v end return s end\n"
        "local function check(t, order)\n"
        "  assert(values(next, t) == order and values(pairs(t)) == order, order) end\n"
        "local function set_of(keys)\n"
        "  local t = {} for i = #keys, 1, -1 do t[keys[i]] = i end return t end\n"
        "local function closure(x) return function() return x end end\n"
        "check({}, '')\n"
        "check(set_of{'', 'B', 'a', 'a\\0', 'ab', 'b', 'north', 'south', '\\200'}, '123456789')\n"
        "check(set_of{-math.huge, -3, 0.5, 10, 999, (1 << 63) - 2, math.maxinteger, 2^63}, "
        "'12345678')\n"
        "check(set_of{false, true, LOSS, WIN, 7, 'a', {}, closure(1), coroutine.create(print)}, "
        "'123456789')\n"
        "for _, make in ipairs{closure, table.pack, coroutine.create, coroutine.wrap} do\n"
        "  local keys = {} for i = 1, 9 do keys[i] = make(print) end\n"
        "  check(set_of(keys), '123456789')\n"
        "end\n"
        "local t, seen = setmetatable(set_of{'a', 'b', 'c', 'd'}, {__index = closure(0)}), ''\n"
        "for k in next, t do t[k], t.c, seen = nil, nil, seen .. k .. values(next, t) end\n"
        "assert(seen == 'a1234b24d4' and next(t) == nil, seen)\n"
        "t = set_of{'a', 'b', 'd'} assert(next(t, 'a') == 'b') t.c = 9\n"
        "assert(next(t) == 'a' and next(t, 'b') == 'c' and next(t, 'a') == 'b')\n"
        "local list = {} for i = 1, 2000 do list[i] = i end\n"
        "local function rank(i) return math.min(i, 2000 - i) // 3 end\n"
        "table.sort(list, function(a, b) return rank(a) < rank(b) end)\n"
        "for i = 2, #list do assert(rank(list[i - 1]) < rank(list[i]) or list[i - 1] < list[i]) "
        "end\n"
        "params = {'n'}\n"
        "local takes = {one = 1, two = 2, three = 3, four = 4, five = 5}\n"
        "function moves(n)\n"
        "  local _, take = next(takes)\n"
        "  if n >= take and ('a\\0b'):find('%z') then to(n - take) end\n"
        "end\n");
    assert_string_equal(round_trip("solve order.lua n=4")->winner, "second");
    assert_string_equal(round_trip("solve order.lua n=5")->winner, "first");
}

static void tables_text_and_setup_come_back(void **state) {
    (void)state;
    write_file("tree.lua",
               "params = {'s:text'} settings = {'edges[][]'} local below = {}\n"
               "problem = {layout = 'n / s[n] / (n-1)*edges'}\n"
               "function settings.setup() for _, e in ipairs(edges) do\n"
               "  assert(not below[e[2]]) below[e[2]] = {} below[e[1]] = below[e[1]] or {}\n"
               "  table.insert(below[e[1]], e[2]) end end\n"
               "function start(s) for v in s:gmatch('()1') do plus{v, {}} end return {} end\n"
               "function moves(v, ...) for _, w in ipairs(below[v]) do\n"
               "  to(w, sorted({v}, {...}), #sorted{v, w}) as{v, w} end end");
    assert_string_equal(round_trip("solve tree.lua s=1100 edges=[[1,2],[2,3],[1,4]]")->nim, "3");
    assert_string_equal(
        round_trip("solve tree.lua s=0100 edges=[[1,2],[2,3],[1,4]] --misere")->winner, "second");
    write_file("turn.lua", "settings = {'grid[]:text'} endless = wins(2)\n"
                           "function settings.setup() first = turn + #grid[1] end\n"
                           "function start() return {first} end\n"
                           "function moves(n) if n > 0 then to{n - 1} end end");
    assert_string_equal(round_trip("solve turn.lua grid=11,10")->winner, "first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(both_hosts_visit_keys_and_ties_in_one_order),
        TEST(random_games_come_back),
        TEST(the_gallery_comes_back),
        TEST(text_and_odd_files_come_back),
        TEST(tables_text_and_setup_come_back),
        TEST(a_key_leaves_no_trace),
        TEST(rules_in_c_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
