#include "games/catalogue.h"
#include "games/cops/cops_options.h"
#include "graph/formats/graph6.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Table {
    Context *context;
    Game *game;
    Match *match;
    Answer answer;
    Text text;
} Table;

static void begin(Table *table, Context *context, const char *graph, int cops, const char *variant,
                  int64_t move_limit) {
    *table = (Table){.context = context,

                     .text = text_new(context)};
    Game *game;
    Options options = {0};
    if (variant)
        assert_ok(context, option_set(context, &options, &option_variant, variant));
    assert_ok(context, game_open(context, &(GameRequest){"cops", .options = &options}, &game));
    table->game = game;
    Value values[] = {value_text(graph), value_integer(cops)};
    assert_ok(context, match_open(game, values, move_limit, &table->match));
    assert_ok(context, game->ops->solve(game, values, game->offered, &table->answer));
}

static void leave(Table *table) {
    match_release(&table->match);
    game_close(table->game);
    text_free(&table->text);
}

static bool try_move(Table *table, const char *move) {
    bool legal;
    assert_ok(table->context, table->match->ops->play(table->match, move, &legal));
    return legal;
}

static void play(Table *table, const char *move) {
    if (!try_move(table, move))
        fail_msg("%s", table->context->error.message);
}

static void refuse(Table *table, const char *move, const char *reason) {
    assert_false(try_move(table, move));
    assert_contains(table->context->error.message, reason);
}

static void undo(Table *table) { assert_ok(table->context, table->match->ops->undo(table->match)); }

static const char *text_from(Table *table, zm_status (*write)(Match *, Text *)) {
    text_cut(&table->text, 0);
    assert_ok(table->context, write(table->match, &table->text));
    return text_string(&table->text);
}

static const char *best(Table *table) { return text_from(table, table->match->ops->best); }

static Evaluation evaluation(Table *table) {
    Evaluation found;
    assert_ok(table->context, table->match->ops->evaluate(table->match, &found));
    assert_true(found.known);
    return found;
}

enum { MOST_ORDER = 7, MOST_COPS = 3, CODES = 8 * 8 * 8 };

/* The same for every order of the same vertices, which are single digits. */
static size_t code_of(const char *move) {
    size_t code = 0;
    for (int digit = 0; digit < MOST_ORDER; digit++)
        for (const char *at = move; *at; at++)
            code = *at == '0' + digit ? 8 * code + (size_t)digit + 1 : code;
    return code;
}

typedef struct Listed {
    bool has[CODES], wins[CODES];
    Winner mover;
    size_t winning;
} Listed;

static bool note_move(void *user, const Move *move) {
    Listed *listed = user;
    listed->has[code_of(move->text)] = true;
    listed->wins[code_of(move->text)] = move->after.winner == listed->mover;
    listed->winning += move->after.winner == listed->mover;
    return true;
}

/* Tries every text that could be a move: just the listed ones are legal, and lead where they say.
 */
static void check_moves(Table *table, int order, int cops) {
    Match *match = table->match;
    Listed all = {.mover = match->turn}, winning = all;
    assert_ok(table->context, match->ops->moves(match, MOVES_ALL, note_move, &all));
    assert_ok(table->context, match->ops->moves(match, MOVES_WINNING, note_move, &winning));
    assert_memory_equal(winning.has, all.wins, sizeof all.wins);
    assert_int_equal(all.winning > 0, evaluation(table).winner == match->turn);
    size_t count = match->turn == WINNER_FIRST ? (size_t)cops : 1;
    for (int tuple = 0, rest = 0; !rest; tuple++) {
        char move[2 * MOST_COPS + 1] = "";
        rest = tuple;
        for (size_t i = 0; i < count; i++, rest /= order) {
            move[2 * i] = (char)('0' + rest % order);
            move[2 * i + 1] = ' ';
        }
        assert_int_equal(try_move(table, move), all.has[code_of(move)]);
        if (all.has[code_of(move)]) {
            assert_int_equal(evaluation(table).winner == all.mover, all.wins[code_of(move)]);
            undo(table);
        }
    }
}

/* Best play must end as the evaluation says. Returns its plies, and takes them back. */
static int play_out(Table *table) {
    Evaluation before = evaluation(table);
    int plies = 0;
    for (; !table->match->over; plies++)
        play(table, best(table));
    assert_int_equal(evaluation(table).winner, before.winner);
    if (before.has_plies)
        assert_int_equal(plies, before.plies);
    for (int ply = 0; ply < plies; ply++)
        undo(table);
    return plies;
}

static void write_random_graph(Context *context, Random *random, uint32_t order) {
    Edges edges = edges_new(context);
    bool directed = random_below(random, 3) == 0;
    for (uint64_t i = order / 2 + random_below(random, (2 + directed) * (uint64_t)order); i--;) {
        uint32_t from = (uint32_t)random_below(random, order);
        edges_add(&edges, from, (uint32_t)random_below(random, order));
    }
    Graph graph;
    Text code = text_new(context);
    assert_ok(context, graph_build(&edges, order, directed, &graph));
    graph6_encode(&code, &graph);
    write_file("graph.g6", text_string(&code));
    text_free(&code);
    graph_free(context, &graph);
    edges_free(&edges);
}

static void matches_agree_with_the_search_in_every_variant(void **state) {
    static const char *const variants[] = {
        "classic",      "lazy",           "zombies",        "surround",
        "active",       "speed=2",        "reach=1",        "lazy,surround,speed=2",
        "lazy,reach=1", "active,reach=1", "zombies,speed=3"};
    Random random = {1};
    int wins = 0, trials = 660;
    for (int trial = 0; trial < trials; trial++) {
        int order = 1 + (int)random_below(&random, MOST_ORDER), cops = 1 + trial % 5 % MOST_COPS;
        write_random_graph(*state, &random, (uint32_t)order);
        Table table;
        begin(&table, *state, "graph.g6", cops, variants[(size_t)trial % COUNT_OF(variants)], -1);
        assert_int_equal(evaluation(&table).winner, table.answer.winner);
        int plies = play_out(&table);
        if (table.answer.winner == WINNER_FIRST) {
            assert_int_equal((plies - 1) / 2, answer_integer(&table.answer, FIELD_CAPTURE));
            wins++;
        }
        for (int ply = 0; ply < 8 && !table.match->over; ply++) {
            check_moves(&table, order, cops);
            text_cut(&table.text, 0);
            assert_ok(table.context, table.match->ops->vary(table.match, &random, &table.text));
            play(&table, text_string(&table.text));
            play_out(&table);
        }
        leave(&table);
    }
    assert_in_range(wins, trials / 4, trials * 7 / 8);
}

static void the_robber_wins_at_the_move_limit(void **state) {
    Table table;
    for (int limit = 0; limit <= 4; limit++) {
        begin(&table, *state, "path:9", 1, NULL, limit);
        assert_int_equal(evaluation(&table).winner, limit == 4 ? WINNER_FIRST : WINNER_SECOND);
        assert_int_equal(play_out(&table), limit == 4 ? 9 : 2 * limit + 2);
        leave(&table);
    }
    begin(&table, *state, "cycle:5", 1, NULL, -1);
    assert_int_equal(play_out(&table), 2 + 2 * 10);
    leave(&table);
}

static void a_refusal_names_the_rule(void **state) {
    Table table;
    begin(&table, *state, "cycle:9", 2, "lazy", -1);
    refuse(&table, "1", "give 2 vertices");
    assert_true(table.match->malformed);
    refuse(&table, "1 9", "the vertices are 0 to 8");
    refuse(&table, "1 99999999999999999999", "there is no vertex");
    assert_false(table.match->malformed);
    play(&table, " 1,\t3\r");
    play(&table, "6");
    refuse(&table, "0 4", "from 1 3 to 0 4: one cop crosses an edge at most");
    play(&table, "4 1");
    refuse(&table, "8", "from 6 to 8: the robber crosses one edge or stays");
    assert_contains(text_from(&table, table.match->ops->draw), "Cop 2 is on 4, next to 3 5.\n");
    leave(&table);

    begin(&table, *state, "cycle:9", 1, "surround", -1);
    play(&table, "1");
    refuse(&table, "1", "may not share");
    leave(&table);
}

static void any_label_is_one_safe_word(void **state) {
    write_file("towns.csv", "from,to\nend,\"New York\"\n\"New York\",50%\n50%,Zürich\n");
    Table table;
    begin(&table, *state, "towns.csv", 1, NULL, -1);
    refuse(&table, "Paris", "labels of the graph's file");
    play(&table, "50%");
    assert_contains(text_from(&table, table.match->ops->draw), "50%25, next to New%20York Zürich.");
    assert_string_equal(best(&table), "%65nd");
    play(&table, "%65nd");
    assert_string_equal(best(&table), "New%20York");
    assert_int_equal(play_out(&table), 3);
    leave(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(matches_agree_with_the_search_in_every_variant),
        TEST(the_robber_wins_at_the_move_limit),
        TEST(a_refusal_names_the_rule),
        TEST(any_label_is_one_safe_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
