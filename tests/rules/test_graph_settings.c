/* What rules see of a graph, in the interpreter, in compiled code and in the verifier. */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each move holds the functions on sets against G.neighbours, on sets that its number picks. */
static const char set_trial[] =
    "settings = {'G:graph'}\n"
    "function start() return 40 end\n"
    "local function pick(seed)\n"
    "  local has, list = {}, {}\n"
    "  for v = 1, G.order do\n"
    "    seed = seed * 6364136223846793005 + 1442695040888963407\n"
    "    has[v] = seed >> 61 < 5\n"
    "    if has[v] then list[#list + 1] = v end\n"
    "  end\n"
    "  return has, list\n"
    "end\n"
    "local function same(set, has)\n"
    "  local list, count = G.vertices(set), 0\n"
    "  for v = 1, G.order do if has[v] then count = count + 1 assert(list[count] == v) end end\n"
    "  assert(#list == count and set == G.set(list) and (set == 0) == (count == 0))\n"
    "end\n"
    "function moves(n)\n"
    "  local in_a, of_a = pick(n)\n"
    "  local in_b, of_b = pick(n + 99)\n"
    "  local a, b, both, either, one, only, open = G.set(of_a), G.set(of_b), {}, {}, {}, {}, {}\n"
    "  for v = 1, G.order do\n"
    "    both[v], either[v] = in_a[v] and in_b[v], in_a[v] or in_b[v]\n"
    "    one[v], only[v], open[v] = in_a[v] ~= in_b[v], in_a[v] and not in_b[v], false\n"
    "  end\n"
    "  same(a & b, both) same(a | b, either) same(a ~ b, one) same(a & ~b, only)\n"
    "  assert(G.all & ~0 == G.all and #G.vertices(~0) == G.order and a | G.all & ~a == G.all)\n"
    "  for _, v in ipairs(of_a) do for _, w in ipairs(G.neighbours[v]) do open[w] = true end end\n"
    "  same(G.open(of_a), open)\n"
    "  assert(G.closed(of_a) == G.open(of_a) | a)\n"
    "  local seen = 0\n"
    "  for _, part in ipairs(G.components(a)) do\n"
    "    assert(part & seen == 0 and G.open(G.vertices(part)) & a & ~part == 0)\n"
    "    assert(G.components(part)[1] == part and G.label(G.vertices(part)[1]) ~= '')\n"
    "    seen = seen | part\n"
    "  end\n"
    "  assert(seen == a)\n"
    "  if n > 0 then to(n - 1) end\n"
    "end\n";

static void sets_hold_what_the_lists_say(void **state) {
    (void)state;
    static const char *const graphs[] = {"graph6:?",   "path:1",   "petersen",  "grid:7x9",
                                         "knight:8x8", "cycle:65", "grid:8x16", "star:129"};
    write_file("g.lua", set_trial);
    for (size_t i = 0; i < COUNT_OF(graphs); i++) {
        assert_string_equal(ask_field("plies",
                                      "solve g.lua G=%s --json --compile %s "
                                      "--certificate c",
                                      graphs[i], HAS_COMPILER && i < 5 ? "always" : "never"),
                            "40");
        assert_contains(ask("verify c"), "the second player wins");
    }
    if (HAS_COMPILER)
        ask_fails(ZM_BAD_INPUT, "uses the sets of a graph of more than 64 vertices",
                  "solve g.lua G=path:65 --compile always");
}

static void certificates_carry_the_graph(void **state) {
    (void)state;
    static const char *const questions[][2] = {
        {"node-kayles G=path:70", "the nim value is 1"},
        {"arc-kayles G=arcs.txt --directed --misere", "the first player wins"},
        {"domination G=path:7", "the score is -3"},
        {"col G=path:10 marks=L.L.R.L.L. --fields value", "the value is 7/8"},
        {"snort G=path:3 --fields value", "the value is"}};
    write_file("arcs.txt", "a b\nc b\nc \"d e\"\n");
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        ask("solve %s --certificate c", questions[i][0]);
        assert_contains(ask("verify c"), questions[i][1]);
    }
}

static void moves_and_positions_are_written_with_the_labels(void **state) {
    (void)state;
    write_file("g.txt", "ann bob\nbob cy\ncy di\ndi ed\n");
    assert_contains(ask("solve node-kayles G=g.txt"), "cy  (leaves {ann} + {ed})");
    assert_string_equal(ask_field("winner_after", "solve node-kayles G=g.txt --after ann --json"),
                        "second");
    write_file("g.lua", "settings = {'G:graph'} function start() return G.set(1, 70) end\n"
                        "function moves(s) if s ~= G.set(70) then to(G.set(70)) end end");
    assert_contains(ask("solve g.lua G=path:70 --moves 1 --json"), "[\"{69}\"]");
}

/* None of these may keep anything of the graph before. */
static void rules_start_afresh_with_each_graph(void **state) {
    (void)state;
    static const char *const files[] = {
        "function start() return #G.neighbours[1] + G.order end",
        "local n function settings.setup() n = #G.neighbours[1] + G.order end\n"
        "function start() return n end",
        "local n function start() if not n then n = #G.neighbours[1] + G.order end return n end",
        "local function size(g) return #g.neighbours[1] + g.order end\n"
        "function start() return size(G) end",
        "function start() local near = G.neighbours return #near[1] + #G['neighbours'] end"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char file[400];
        snprintf(file, sizeof file,
                 "settings = {'G:graph'}\n%s\n"
                 "function moves(n) if n > 0 then to(n - 1) end end",
                 files[i]);
        write_file("g.lua", file);
        /* The sum of 2n - 1 over the stars. */
        assert_string_equal(ask("count g.lua G=star:1..90 --where 'plies > 0' --sum plies "
                                "--compile %s",
                                HAS_COMPILER ? "always" : "never"),
                            "8100\n");
    }
}

static void a_graph_may_be_a_parameter_or_go_to_c(void **state) {
    (void)state;
    write_file("g.lua", "params = {'G:graph'}\n"
                        "function start(G) return #G.neighbours[1] + G.order end\n"
                        "function moves(n) if n > 0 then to(n - 1) end end");
    write_file("g.c", "#include <zermelo_rules.h>\nconst char *settings = \"G:graph\";\n"
                      "static int64_t first;\n"
                      "void setup(const zm_value *s) { first = s->count + s->items[0].count +\n"
                      "    s->items[1].items[0].number - 1; }\n"
                      "void start(const zm_value *p) { to(first); }\n"
                      "void moves(const int64_t *p, int n) { if (*p) to(*p - 1); }");
    static const char *const games[] = {"g.lua --compile never", "g.lua --compile always", "g.c"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        if (!build_takes(games[i]))
            continue;
        assert_string_equal(ask("count %s G=star:2..90 --where 'plies > 0' --sum plies", games[i]),
                            "8099\n");
        ask("solve %s G=star:3 --certificate c", games[i]);
        assert_contains(ask("verify c --trust-rules"), "the first player wins");
    }
}

static void ranges_of_graphs_serve_the_other_verbs(void **state) {
    (void)state;
    write_file("token.lua", "params = {'v'} settings = {'G:graph'}\n"
                            "function moves(v) for _, w in ipairs(G.neighbours[v]) do\n"
                            "  if w > v then to(w) end end end");
    assert_string_equal(ask("table token.lua v=1..2 G=path:2..3 --fields plies --format csv"),
                        "v,G,plies\n1,path:2,1\n1,path:3,2\n2,path:2,0\n2,path:3,1\n");
    assert_reply(ask_with(NULL, "check node-kayles G=path:1..9 --claim true --json"), ZM_NO, "");
    assert_contains(ask_with(NULL, "check node-kayles G=path:1..9 --claim true --json").answer,
                    "\"G\":\"path:4\"");
    assert_string_equal(ask_with("2\npath:4\ngraph6:Bw\n", "solve node-kayles --cases").answer,
                        "second\nfirst\n");
    write_file("codes.g6", "CU\nBw\n:Bd\n&AO\n");
    char *test = strdup(ask("table node-kayles G=codes.g6 --format tests"));
    assert_string_equal(ask_with(test, "solve node-kayles --cases").answer,
                        "second\nfirst\nfirst\nfirst\n");
    free(test);
    assert_reply(ask_with("1\npeterson\n", "solve node-kayles --cases"), ZM_BAD_INPUT, "line 2");
    assert_string_equal(ask("table cops graph=cycle:3..4 k=1 --fields winner --format csv"),
                        "graph,k,winner\ncycle:3,1,first\ncycle:4,1,second\n");
    assert_string_equal(ask_field("value", "value 'snort(G=path:3) + col(G=path:1)' --json"),
                        "+-(2*)");
}

static bool census_fits(int memory) {
    Reply reply =
        ask_with(NULL, "count g.lua G=two.g6 --threads 1 --compile never --memory %d", memory);
    assert_true(reply.status == ZM_LIMIT || !strcmp(reply.answer, "2\n"));
    return reply.status == ZM_OK;
}

/* An array then gets only the room that is asked for. */
static void a_census_survives_its_last_bytes_of_memory(void **state) {
    (void)state;
    write_file("g.lua", "settings = {'G:graph'} function start() return G.order end\n"
                        "function moves(n) if n > 0 then to(n - 1) end end");
    write_file("two.g6", "Bw\nBg\n");
    int enough = 1 << 22;
    for (int step = enough / 2; step; step /= 2)
        enough -= census_fits(enough - step) ? step : 0;
    for (int less = 0; less < 16000; less += 50)
        census_fits(enough - less);
}

static void slips_are_refused_with_their_fix(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"function start() return G.set(0) end",
         "G.set takes vertices from 1 to 70, and was given 0"},
        {"function start() return G:closed(1) end", "write a dot before its name"},
        {"function start() return G.vertices(nil) end", "G.vertices takes sets of vertices"},
        {"function start() return G.all & 1 << 3 end",
         "such as G.all and G.set(v), and was given 8"},
        {"function start() G.split() end", "G.split takes 1 to 8 sets"},
        {"function start() G.neighbours[1][1] = 9 end", "the graph G is read-only"},
        {"function start() G.order = 9 end", "the graph G is read-only"},
        {"local n = G.order", "settings.setup"},
        {"key = subgraph function start() return G.all, 7 end",
         "takes 1 to 8 sets of G's vertices"},
        {"function key(s) return subgraph(s) end function start() return 1 end",
         "write  key = subgraph"},
        {"settings = {'G:graph', 'H:graph'}", "one graph at most"},
        {"settings = {'G[]:graph'}", "no list of graphs"},
        {"settings = {'n', '|', 'G:graph'}", "put G first"},
        {"settings = nil params = {'G:graph'}", "move it from params to settings"},
        {"settings = {'G'} key = subgraph", "needs a graph"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        char file[400];
        snprintf(file, sizeof file, "settings = {'G:graph'} function moves() end\n%s", slips[i][0]);
        write_file("g.lua", file);
        ask_fails(ZM_BAD_INPUT, slips[i][1], "solve g.lua G=path:70");
    }
    ask_fails(ZM_BAD_INPUT, "takes one value of G", "solve node-kayles G=path:1..2");
    ask_fails(ZM_BAD_INPUT, "it holds no graph for G", "count node-kayles G=-");
    ask_fails(ZM_BAD_INPUT, "write graph6:Bw", "solve node-kayles G=Bw");
    ask_fails(ZM_BAD_INPUT, "--directed does not apply to nim", "solve nim heaps=1 --directed");
    ask_fails(ZM_BAD_INPUT, "pack takes one graph for G",
              "pack node-kayles G=path:1..9 --format kattis -o problem");
    ask_fails(ZM_BAD_INPUT, "pack takes one graph for graph",
              "pack cops graph=cycle:3..6 k=1 --format polygon -o problem");
    ask_fails(ZM_BAD_INPUT, "no formula in the graphs", "guess node-kayles G=path:1..9");
}

static void an_audit_finds_a_promise_that_fails_between_graphs(void **state) {
    (void)state;
    write_file("g.lua", "settings = {'G:graph'} key = subgraph\n"
                        "function start() return G.set(1) end\n"
                        "function moves(s) if s ~= 0 and G.order > 2 then to(0) end end");
    ask("count g.lua G=path:1..2 --audit");
    ask_fails(ZM_BAD_INPUT, "be the same in every graph (with G=path:3)",
              "count g.lua G=path:1..3 --audit");
    ask("table col G=wheel:4..7 --fields value --audit");
    ask("table node-kayles G=grid:1..3x1..5 --fields nim --audit");
    ask("table domination G=path:1..9 --audit");
}

static void a_file_keeps_a_subgraph_of_its_own(void **state) {
    (void)state;
    write_file("g.lua", "params = {'n'} function subgraph(n) return n % 2 end key = subgraph\n"
                        "function moves(n) if n % 2 == 1 then to(0) end end");
    assert_string_equal(ask("count g.lua n=1..10"), "5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(sets_hold_what_the_lists_say),
                                       TEST(certificates_carry_the_graph),
                                       TEST(moves_and_positions_are_written_with_the_labels),
                                       TEST(rules_start_afresh_with_each_graph),
                                       TEST(a_graph_may_be_a_parameter_or_go_to_c),
                                       TEST(ranges_of_graphs_serve_the_other_verbs),
                                       TEST(a_census_survives_its_last_bytes_of_memory),
                                       TEST(slips_are_refused_with_their_fix),
                                       TEST(an_audit_finds_a_promise_that_fails_between_graphs),
                                       TEST(a_file_keeps_a_subgraph_of_its_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
