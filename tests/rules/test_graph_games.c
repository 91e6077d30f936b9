/* The gallery's games on graphs: published values, and a plain solver on seeded random graphs. */
#include "base/random.h"
#include "graph/formats/graph6.h"
#include "support/ask.h"
#include "support/tunings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The last cell of each row of CSV, with blanks between. */
static const char *last_cells(const char *csv) {
    static char cells[1 << 16];
    char *out = cells;
    for (const char *end = strchr(csv, '\n'); (end = strchr(end + 1, '\n'));) {
        const char *start = end;
        while (start[-1] != ',')
            start--;
        out += sprintf(out, "%s%.*s", out == cells ? "" : " ", (int)(end - start), start);
    }
    return cells;
}
#define column(field, format, ...)                                                                 \
    last_cells(ask("table " format " --format csv --fields %s", __VA_ARGS__, field))

static void node_kayles_has_the_published_values(void **state) {
    (void)state;
    /* OEIS A316632 and A344227. */
    assert_string_equal(column("nim", "%s G=grid:3x1..12", "node-kayles"),
                        "2 1 1 0 3 3 2 2 2 3 3 5");
    for (int n = 1; n <= 8; n++)
        assert_int_equal(*column("nim", "node-kayles G=queen:%dx%d", n, n), "11213123"[n - 1]);
}

static void kayles_on_a_path_is_an_octal_game_at_any_length(void **state) {
    (void)state;
    static const char *const games[][2] = {{"node-kayles", "0.137"}, {"arc-kayles", "0.07"}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        char *expected = strdup(column("nim", "%s n=1..140", games[i][1]));
        assert_string_equal(column("nim", "%s G=path:1..140", games[i][0]), expected);
        free(expected);
    }
}

static void the_domination_game_on_a_path_has_its_known_length(void **state) {
    (void)state;
    for (int n = 1; n <= 20; n++)
        assert_int_equal(atoi(column("score", "domination G=path:%d", n)),
                         -((n + 1) / 2 - (n % 4 == 3)));
    assert_string_equal(column("score", "domination G=path:%d --first 2", 7), "4");
}

/* The first two are from the tests of CGSuite. */
static void col_and_snort_have_their_known_values(void **state) {
    (void)state;
    static const char *const known[][2] = {{"col G=path:10 marks=L.L.R.L.L.", "7/8"},
                                           {"snort G=path:5 marks=L...L", "{4|0,+-1}"},
                                           {"snort G=path:3", "+-2"},
                                           {"col G=path:1", "*"},
                                           {"col G=path:2", "0"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        assert_string_equal(ask_field("value", "solve %s --fields value --json", known[i][0]),
                            known[i][1]);
    ask_fails(ZM_BAD_INPUT, "for each of the 3 vertices", "solve col G=path:3 marks=LR");
}

/* The plain solver knows no components and no isomorphisms. */
enum { MOST = 13, UNKNOWN = -99 };
typedef enum Game { NODE, ARC, DOMINATION, COL, SNORT, GAME_COUNT } Game;
static const char *const games[] = {"node-kayles", "arc-kayles", "domination", "col", "snort"};

typedef struct Plain {
    Game game;
    int order;
    unsigned closed[MOST];
    signed char known[2][1 << 18];
} Plain;

/* A nim value; the moves that are left, as the mover would have them; or whether the mover wins. */
static int plain_value(Plain *plain, unsigned own, unsigned other, int turn) {
    signed char *known = &plain->known[turn][own | other << plain->order];
    if (*known != UNKNOWN)
        return *known;
    unsigned seen = 0;
    for (int v = 0; v < plain->order; v++) {
        unsigned near = plain->closed[v], self = 1U << v;
        if (plain->game == DOMINATION && own & near)
            seen |= 2U << plain_value(plain, own & ~near, 0, !turn);
        if (plain->game == DOMINATION || !(own & self))
            continue;
        if (plain->game == NODE)
            seen |= 1U << plain_value(plain, own & ~near, 0, 0);
        for (int w = 0; plain->game == ARC && w < plain->order; w++)
            if (w != v && (own & near) >> w & 1)
                seen |= 1U << plain_value(plain, own & ~self & ~(1U << w), 0, 0);
        if (plain->game >= COL)
            seen |= !plain_value(plain, other & ~(plain->game == COL ? self : near),
                                 own & ~(plain->game == COL ? near : self), 0);
    }
    int value = plain->game >= COL          ? (int)seen
                : plain->game != DOMINATION ? __builtin_ctz(~seen)
                : !seen                     ? 0
                : turn                      ? 31 - __builtin_clz(seen)
                                            : __builtin_ctz(seen);
    return *known = (signed char)value;
}

static void add_plain_answer(Plain *plain, Text *out) {
    unsigned all = (1U << plain->order) - 1;
    memset(plain->known, UNKNOWN, sizeof plain->known);
    int value = plain_value(plain, all, plain->game >= COL ? all : 0, 0);
    text_add(out, out->length ? " " : "");
    if (plain->game >= COL)
        text_add(out, value ? "first" : "second");
    else
        text_format(out, "%d", plain->game == DOMINATION ? -value : value);
}

/* The plain graph lies scattered among vertices that change no answer: pairs of lone vertices, or
 * in Arc Kayles any lone ones. The domination game has none. */
static void add_random_graph(Plain *plain, Random *random, Text *codes) {
    static const uint32_t orders[] = {0, 0, 0, 63, 64, 65, 130};
    plain->order = 1 + (int)random_below(random, plain->game >= COL ? 9 : MOST);
    uint32_t order = plain->game == DOMINATION ? 0 : orders[random_below(random, COUNT_OF(orders))];
    order = order ? order + (order + (uint32_t)plain->order) % 2 : (uint32_t)plain->order;
    uint32_t places[MOST];
    for (int v = 0; v < plain->order; v++) {
        plain->closed[v] = 1U << v;
        uint32_t least = v ? places[v - 1] + 1 : 0, most = order - (uint32_t)(plain->order - v);
        places[v] = v + 1 == plain->order
                        ? most
                        : least + (uint32_t)random_below(random, most - least + 1) / 2;
    }
    bool directed = !random_below(random, 4);
    uint64_t density = 1 + random_below(random, 5);
    Edges edges = edges_new(codes->context);
    for (int v = 0; v < plain->order; v++)
        for (int w = 0; w < (directed ? plain->order : v); w++)
            if (v != w && random_below(random, 10) < density) {
                edges_add(&edges, places[v], places[w]);
                plain->closed[v] |= 1U << w;
                plain->closed[w] |= (unsigned)!directed << v;
            }
    Graph graph;
    assert_ok(codes->context, graph_build(&edges, order, directed, &graph));
    graph6_encode(codes, &graph);
    text_add_char(codes, '\n');
    graph_free(codes->context, &graph);
    edges_free(&edges);
}

static void compare_with_plain(Context *context, Game game, int count, const char *options) {
    static const char *const fields[] = {"nim", "nim", "score", "winner", "winner"};
    static Plain plain;
    Random random = {18 + (uint64_t)game};
    Text codes = text_new(context), expected = codes;
    plain.game = game;
    for (int i = 0; i < count; i++) {
        add_random_graph(&plain, &random, &codes);
        add_plain_answer(&plain, &expected);
    }
    write_file("graphs.g6", codes.bytes);
    assert_string_equal(column(fields[game], "%s G=graphs.g6 %s", games[game], options),
                        expected.bytes);
    text_free(&codes);
    text_free(&expected);
}

/* So many graphs are a census, and each thread's memo serves graph after graph. */
static void the_games_agree_with_a_plain_solver_on_any_threads(void **state) {
    static const char *const options[] = {"--threads 1 --compile never", "--threads 1",
                                          "--threads 3"};
    for (Game game = 0; game < GAME_COUNT; game++)
        for (size_t i = 0; i < (HAS_THREADS ? COUNT_OF(options) : 1); i++)
            compare_with_plain(*state, game, 150, options[i]);
}

static void the_games_agree_with_it_where_alpha_beta_takes_over(void **state) {
    SearchTuning tuning = shrunken_tuning();
    tune_searches(&tuning);
    for (Game game = 0; game < GAME_COUNT; game++)
        compare_with_plain(*state, game, 12, "--threads 2");
    tune_searches(NULL);
}

/* Each graph then has a new memo, and the same sets stand for other subgraphs. */
static void no_canonical_form_is_recalled_for_another_graph(void **state) {
    (void)state;
    write_file("two.g6", "Q?OC?c?WA?IO?Q?aG?\?A@A?W?O_\nQQ?cA?\?H_?cW?@k`_?YC?xx?G?o\n");
    assert_string_equal(column("nim", "%s G=two.g6 --min 0 --checkpoint saved", "node-kayles"),
                        "0 6");
    assert_reply(ask_with(NULL, "table node-kayles G=grid:3..4x3..5 --audit"), ZM_OK, "");
}

static void empty_sets_differ_by_their_number(void **state) {
    (void)state;
    write_file("g.lua",
               "settings = {'G:graph'} key = subgraph function start() return 0, 0, 0 end\n"
               "function moves(_, ...) if ... then to(...) end end");
    assert_string_equal(column("nim", "%s G=path:64..65", "g.lua"), "0 0");
    assert_reply(ask_with(NULL, "solve g.lua G=path:65 --audit"), ZM_OK, "");
}

static void isomorphic_components_share_their_work(void **state) {
    (void)state;
    /* A path of 40 vertices, numbered out of order. */
    FILE *file = fopen("path.txt", "w");
    for (int v = 0; v < 39; v++)
        fprintf(file, "%d %d\n", v * 17 % 40, (v + 1) * 17 % 40);
    fclose(file);
    const char *found = ask_field("positions", "count node-kayles G=path.txt --stats --json");
    /* It has 820 connected subgraphs. Those of up to 8 vertices keep their order. */
    assert_in_range(atoi(found), 40, 250);
    assert_in_range(atoi(ask_field("positions", "count node-kayles G=path:1..99 --stats --json")),
                    99, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(node_kayles_has_the_published_values),
                                       TEST(kayles_on_a_path_is_an_octal_game_at_any_length),
                                       TEST(the_domination_game_on_a_path_has_its_known_length),
                                       TEST(col_and_snort_have_their_known_values),
                                       TEST(the_games_agree_with_a_plain_solver_on_any_threads),
                                       TEST(the_games_agree_with_it_where_alpha_beta_takes_over),
                                       TEST(no_canonical_form_is_recalled_for_another_graph),
                                       TEST(empty_sets_differ_by_their_number),
                                       TEST(isomorphic_components_share_their_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
