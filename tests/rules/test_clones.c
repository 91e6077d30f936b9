/* An instance of the rules for each thread, and the rules that may have none. */
#include "lua/sandbox.h"
#include "parallel/team.h"
#include "rules/opened.h"

#include <stdio.h>

static char notes[1024];

static void keep_note(void *user, const char *note) {
    (void)user;
    size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s\n", note);
}

typedef struct Pair {
    Opened opened;
    Context fork;
    Rules *clone;
} Pair;

static void start_at(Pair *pair, int64_t n) {
    Value parameter = value_integer(n);
    Rules *rules = pair->opened.rules;
    assert_ok(rules->context, rules_start(rules, &parameter, &pair->opened.list));
}

static void open_original(Pair *pair, Context *context, const char *path, const char *source,
                          const Value *settings) {
    notes[0] = '\0';
    context->budget->host.note = keep_note;
    opened_begin(&pair->opened, context, path, source, settings);
    context_fork(&pair->fork, context);
    pair->clone = NULL;
}

static bool clone_it(Pair *pair) {
    Rules *rules = pair->opened.rules;
    assert_ok(rules->context, rules_clone(rules, &pair->fork, &pair->clone));
    return pair->clone != NULL;
}

/* Starts at 9, and returns whether there is a clone. */
static bool open_pair(Pair *pair, Context *context, const char *path, const char *source) {
    open_original(pair, context, path, source, NULL);
    start_at(pair, 9);
    return clone_it(pair);
}

static void close_pair(Pair *pair) {
    rules_close(pair->clone);
    opened_end(&pair->opened);
}

/* The first item of the first move from the position 0. */
static int64_t first_move(Rules *rules) {
    MoveList list = {.context = rules->context};
    assert_ok(rules->context, list_moves_of(rules, 0, &list));
    int64_t item = list.records[1];
    move_list_free(&list);
    return item;
}

#define C_HEAD "const char *params = \"n\";\n"
#define C_MOVES "void moves(const int64_t *p, int count) "

static void a_clone_has_the_settings_and_the_latest_start(void **state) {
    static const char *const files[][2] = {
        {"g.lua",
         "params = {'rows[][]', 'word'} settings = {'k[]'} local kept = {} print('loaded')\n"
         "function start(rows, word) kept[1] = rows[2][1] + word:byte(-1) return 0 end\n"
         "function moves(n) if n == 0 then to(kept[1] + k[1]) else print('end') end end"},
        {"g.lua", "params = {'rows[][]', 'word:text'} settings = {'k[]'} local kept = {}\n"
                  "function settings.setup() first = k[1] print('loaded') end\n"
                  "function start(rows, word) kept[1] = rows[2][1] + word:byte(-1) return {0} end\n"
                  "function moves(n) if n == 0 then to{kept[1] + first} else print('end') end end"},
        {"g.c",
         "const char *params = \"rows[][] word\", *settings = \"k[]\";\n"
         "static const zm_value *k; static int64_t kept;\n"
         "void setup(const zm_value *s) { k = s->items; }\n"
         "void start(const zm_value *v) { to(0);\n"
         "  kept = v[0].items[1].items[0].number + v[1].items[v[1].count - 1].number; }\n" C_MOVES
         "{ if (!*p) to(kept + k->number); }"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!build_takes(files[i][0]))
            continue;
        Pair pair;
        Value k = value_integer(1000), settings = value_list(&k, 1), cell = value_integer(200);
        Value rows[] = {value_list(&k, 0), value_list(&cell, 1)};
        char word[] = "a word that is longer than one Value, ending in A";
        Value parameters[] = {value_list(rows, 2), value_text(word)};
        open_original(&pair, *state, files[i][0], files[i][1], &settings);
        Rules *rules = pair.opened.rules;
        rules->stuck = RESULT_WIN;
        assert_ok(*state, rules_start(rules, parameters, &pair.opened.list));
        cell = value_integer(300);
        word[sizeof word - 2] = 'B';
        assert_true(clone_it(&pair));
        assert_int_equal(pair.clone->stuck, RESULT_WIN);
        assert_int_equal(first_move(pair.clone), 1200 + 'A');

        assert_ok(*state, rules_start(rules, parameters, &pair.opened.list));
        assert_int_equal(first_move(pair.clone), 1200 + 'A');
        assert_ok(*state, rules_update_clone(rules, pair.clone));
        assert_int_equal(first_move(pair.clone), 1300 + 'B');
        assert_string_equal(notes, i == 2 ? "" : "loaded\n");
        close_pair(&pair);
    }
}

#define LUA_NUMBERS                                                                                \
    "params = {'n'} local ids, boards = {}, {}\n"                                                  \
    "local function id(b) if not ids[b] then boards[#boards + 1] = b ids[b] = #boards end "        \
    "return ids[b] end\n"
#define C_NUMBERS                                                                                  \
    C_HEAD "static int64_t boards[1 << 16], used;\n"                                               \
           "static int64_t id(int64_t b) { int64_t i = 0; while (i < used && boards[i] != b) i++;" \
           "used += i == used; boards[i] = b; return i; }\n"

static void rules_that_share_state_stay_on_one_thread(void **state) {
    static const char *const files[][3] = {
        {"g.lua",
         LUA_NUMBERS "function start() return id('') end function moves(i) local b = boards[i]\n"
                     "if #b < 9 then to(id(b .. 'x')) to(id(b .. 'o')) end end",
         "keep state"},
        {"g.lua",
         LUA_NUMBERS "function key(n) return 'k' .. id(n) end\n"
                     "function moves(n) if n < 9999 then to(2 * n) to(2 * n + 1) end end",
         "keep state"},
        {"g.lua",
         LUA_NUMBERS "function moves(n, i) if not i then to(0, 0) plus(1, id(1))\n"
                     "elseif n > 0 and n < 9 then local b = boards[i]\n"
                     "to(n + 1, id(2 * b)) to(n + 1, id(2 * b + 1)) end end",
         "keep state"},
        {"g.lua",
         "params = {'n'} function moves(n) if n > 0 then to(n - 1) gain(math.random(99)) end end "
         "scored = true",
         "keep state"},
        {"g.lua",
         "params = {'n'} local calls = 0 function moves() end\n"
         "function over() calls = calls + 1 return calls > 50 and WIN or LOSS end",
         "keep state"},
        {"g.lua", "params = {'n'} function moves(n) assert(n > 0) to(n - 1) end",
         "end in an error"},
        {"g.c",
         C_NUMBERS "void start(const zm_value *v) { to(id(1)); }" C_MOVES
                   "{ int64_t b = boards[*p]; if (b < 999) { to(id(2 * b)); to(id(2 * b + 1)); } }",
         "keep state"},
        {"g.c", "#include <stdlib.h>\n" C_HEAD C_MOVES "{ if (*p == 99) to(rand()); }",
         "use rand\n"},
        {"g.c", "#include <stdio.h>\n" C_HEAD C_MOVES "{ if (*p == 99) to(getchar()); }", "use "},
        {"g.c", C_HEAD "_Thread_local int k = 1;" C_MOVES "{ if (*p > 0) to(*p - k); }", "use _"},
        {"g.c", "#include \"mine.h\"\n" C_HEAD C_MOVES "{}", "include another file"}};
    write_file("mine.h", "");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!build_takes(files[i][0]))
            continue;
        Pair pair;
        assert_false(open_pair(&pair, *state, files[i][0], files[i][1]));
        assert_contains(notes, "the search stays on one thread");
        assert_contains(notes, files[i][2]);
        assert_false(pair.opened.rules->is_stale);
        notes[0] = '\0';
        assert_false(clone_it(&pair));
        assert_string_equal(notes, "");
        close_pair(&pair);
    }
}

static void sound_rules_are_cloned_whatever_their_shape(void **state) {
    static const char *const files[][2] = {
        {"g.lua", "params = {'n'} function moves(n) for k = 0, 1e18 do to(k) end end"},
        {"g.lua", "params = {'n'} function moves(n) to(n) again() end"},
        {"g.lua", "params = {'n'} function moves() end"},
        {"g.lua",
         "params = {'n'} key = sorted function start() return 'x', 'o' end\n"
         "function moves(a, b) if #a + #b < 12 then to(b, a .. 'x') to(a, b .. 'o') end end"},
        {"g.lua",
         "params = {'n'} partisan = true local cache = {}\n"
         "function key(n) cache[n] = cache[n] or 'k' .. n return cache[n] end\n"
         "function moves(n) for k = 0, n - 1 - turn do to(k) as(k) plus(n - 2 - k) end end"},
        {"g.c", C_HEAD C_MOVES "{ for (int64_t k = 0;; k++) to(k); }"},
        {"g.c",
         "#include <assert.h>\n#include <math.h>\n#include <stdlib.h>\n#include <string.h>\n" C_HEAD
         "static int64_t *operand; int key(int64_t *p, int n) { return sorted(p, n); }" C_MOVES
         "{ operand = realloc(operand, 8 * count); assert(operand); memcpy(operand, p, 8 * count);"
         "int64_t n = *operand; free(operand); operand = NULL;"
         "if (n > 1) { to(pow(n, 0.7)); to(__builtin_popcountll(n), 0); } }"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!build_takes(files[i][0]))
            continue;
        Pair pair;
        assert_true(open_pair(&pair, *state, files[i][0], files[i][1]));
        assert_string_equal(notes, "");
        assert_true(pair.opened.rules->symbols.count <= 2);
        close_pair(&pair);
    }
}

static void the_trial_begins_with_the_player_who_starts(void **state) {
    Pair pair;
    open_original(&pair, *state, "g.lua",
                  "params = {'n'} partisan = true\n"
                  "function moves(n) assert(turn == 1 + n % 2) if n > 0 then to(n - 1) end end",
                  NULL);
    pair.opened.rules->latest.turn = 1;
    start_at(&pair, 9);
    assert_true(clone_it(&pair));
    close_pair(&pair);
}

static int no_moves(void *user, const int64_t *p, int count, int turn, zm_moves *out) {
    (void)user, (void)p, (void)count, (void)turn, (void)out;
    return 0;
}

static void callbacks_have_no_clone(void **state) {
    Pair pair = {.opened = {.source = text_new(*state), .list.context = *state}};
    zm_callbacks callbacks = {.params = "n", .moves = no_moves};
    assert_ok(*state, host_rules_open(*state, "g", &callbacks, &pair.opened.rules));
    context_fork(&pair.fork, *state);
    start_at(&pair, 9);
    assert_false(clone_it(&pair));
    close_pair(&pair);
}

static bool count_down(void *user, size_t size) {
    (void)size;
    return --*(int *)user != 0;
}

static void only_a_stop_makes_cloning_fail(void **state) {
    static const char *const files[][2] = {
        {"g.lua", "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end"},
        {"g.c", C_HEAD C_MOVES "{ if (*p > 0) to(*p - 1); }"}};
    Context *context = *state;
    Host *host = &context->budget->host;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!build_takes(files[i][0]))
            continue;
        Pair pair;
        open_original(&pair, context, files[i][0], files[i][1], NULL);
        start_at(&pair, 9);
        atomic_store(&context->budget->cancelled, true);
        assert_fails(context, rules_clone(pair.opened.rules, &pair.fork, &pair.clone), ZM_LIMIT,
                     "interrupted");
        atomic_store(&context->budget->cancelled, false);
        int refused = 0, left;
        host->may_allocate = count_down;
        host->allocate_user = &left;
        do
            left = ++refused;
        while (!clone_it(&pair));
        host->may_allocate = NULL;
        assert_true(refused > 1);
        assert_string_equal(notes, "");
        close_pair(&pair);
    }
}

static int64_t numbered_string(Rules *rules, int number) {
    char text[64];
    int64_t item;
    int length = snprintf(text, sizeof text, "%*d", number % 30, number);
    assert_ok(rules->context, rules_item_of_text(rules, text, (size_t)length, &item));
    return item;
}

static void a_position_is_copied_by_its_content(void **state) {
    const int64_t tagged = (int64_t)(SYMBOL_TAG << HANDLE_BITS | 1);
    Pair pair;
    assert_true(open_pair(&pair, *state, "g.lua", "params = {'n'} function moves() end"));
    Rules *rules = pair.opened.rules;
    numbered_string(pair.clone, 5);
    int64_t items[] = {numbered_string(rules, 1), -7, 0}, integer;
    assert_ok(*state, rules_item_of_integer(rules, tagged, &items[2]));
    IntList copy = {0};
    assert_ok(&pair.fork, rules_copy_position(rules, (Position){items, 3, 0}, pair.clone, &copy));
    size_t length;
    assert_true(copy.count == 3 && copy.at[0] != items[0] && copy.at[1] == -7);
    assert_int_equal(copy.at[0], numbered_string(pair.clone, 1));
    assert_null(rules_read_item(pair.clone, copy.at[2], &length, &integer));
    assert_int_equal(integer, tagged);
    int_list_free(*state, &copy);
    close_pair(&pair);
}

/* Makes some symbols, goes deeper, and then finds its own still there and the deeper ones gone. */
static void descend(Rules *rules, int first, int depth) {
    enum { EACH = 40 };
    int64_t items[EACH];
    size_t count = rules->symbols.count;
    Handle mark = rules_symbol_mark(rules);
    for (int i = 0; i < EACH; i++)
        items[i] = numbered_string(rules, first + i);
    for (int child = 1; depth && child <= 3; child++)
        descend(rules, 3 * first + child * EACH, depth - 1);
    for (int i = 0; i < EACH; i++)
        assert_int_equal(numbered_string(rules, first + i), items[i]);
    assert_int_equal(rules->symbols.count, count + EACH);
    rules_drop_symbols(rules, mark);
    assert_int_equal(rules->symbols.count, count);
}

static void symbols_are_dropped_back_to_a_mark(void **state) {
    Opened opened;
    opened_begin(&opened, *state, "g.lua", "function moves() end", NULL);
    const KeyTable *symbols = &opened.rules->symbols;
    descend(opened.rules, 0, 6);
    assert_int_equal(symbols->slot_count, 512);
    for (size_t i = 0; i < symbols->slot_count; i++)
        assert_int_equal(symbols->slots[i], 0);
    numbered_string(opened.rules, 29);
    for (Handle handle = 0; (handle = key_table_next(symbols, handle));)
        assert_int_equal(*key_table_cell(symbols, handle), 0);
    opened_end(&opened);
}

enum { THREADS = 4 };

/* Each member lists the moves of `position` with its own clone. */
typedef struct Crew {
    Context forks[THREADS];
    Rules *clones[THREADS];
    int64_t position, moved_to[THREADS];
} Crew;

static zm_status list_with_clone(const Member *member, void *shared) {
    Crew *crew = shared;
    Rules *clone = crew->clones[member->index];
    MoveList list = {.context = clone->context};
    TRY(team_barrier(member));
    zm_status status = list_moves_of(clone, crew->position + member->index, &list);
    crew->moved_to[member->index] = status == ZM_OK ? list.records[1] : -1;
    member->context->error = clone->context->error;
    move_list_free(&list);
    return status;
}

static void open_crew(Crew *crew, Pair *pair) {
    start_at(pair, 0);
    for (int i = 0; i < THREADS; i++) {
        Rules *rules = pair->opened.rules;
        context_fork(&crew->forks[i], rules->context);
        assert_ok(rules->context, rules_clone(rules, &crew->forks[i], &crew->clones[i]));
        assert_non_null(crew->clones[i]);
    }
}

static void expect_doubling(Context *context, Crew *crew, const Pair *pair) {
    for (int i = 0; i < THREADS; i++)
        assert_ok(context, rules_update_clone(pair->opened.rules, crew->clones[i]));
    crew->position = 100000;
    assert_ok(context, team_run_deep(context, THREADS, list_with_clone, crew));
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(crew->moved_to[i], 2 * (crew->position + i));
}

static void close_crew(Crew *crew, Pair *pair) {
    for (int i = 0; i < THREADS; i++)
        rules_close(crew->clones[i]);
    close_pair(pair);
}

static void lua_clones_on_threads_are_stopped_and_serve_the_next_question(void **state) {
    skip_unless(HAS_THREADS);
    Context *context = *state;
    Budget *budget = context->budget;
    Pair pair;
    Crew crew;
    open_original(&pair, context, "g.lua",
                  "params = {'n'} function moves(n) while n < 0 do end\n"
                  "sum = 0 for i = 1, n do sum = sum + 2 end if n > 0 then to(sum) end end",
                  NULL);
    open_crew(&crew, &pair);
    for (int question = 0; question < 3; question++) {
        expect_doubling(context, &crew, &pair);
        assert_non_null(budget->watched_sandboxes);
        sandbox_end_question(budget);
        assert_null(budget->watched_sandboxes);

        crew.position = -THREADS;
        budget->started = clock_seconds();
        budget->time_limit = question ? 0.05 : 0;
        atomic_store(&budget->cancelled, !question);
        assert_fails(context, team_run_deep(context, THREADS, list_with_clone, &crew), ZM_LIMIT,
                     question ? "--time" : "interrupted");
        sandbox_end_question(budget);
        budget->time_limit = 0;
        atomic_store(&budget->cancelled, false);
    }
    expect_doubling(context, &crew, &pair);
    close_crew(&crew, &pair);
}

static void c_clones_on_threads_have_their_own_statics_and_a_deep_stack(void **state) {
    skip_unless(HAS_COMPILER);
    Pair pair;
    Crew crew;
    open_original(&pair, *state, "g.c",
                  C_HEAD "static volatile int64_t sum;" C_MOVES
                         "{ if (!*p) return; volatile char deep[4 << 20];\n"
                         "for (int i = sizeof deep; i--;) deep[i] = 2;\n"
                         "sum = 0; for (int i = 0; i < *p; i++) sum += deep[i]; to(sum); }",
                  NULL);
    open_crew(&crew, &pair);
    expect_doubling(*state, &crew, &pair);
    close_crew(&crew, &pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_clone_has_the_settings_and_the_latest_start),
        TEST(rules_that_share_state_stay_on_one_thread),
        TEST(sound_rules_are_cloned_whatever_their_shape),
        TEST(the_trial_begins_with_the_player_who_starts),
        TEST(callbacks_have_no_clone),
        TEST(only_a_stop_makes_cloning_fail),
        TEST(a_position_is_copied_by_its_content),
        TEST(symbols_are_dropped_back_to_a_mark),
        TEST(lua_clones_on_threads_are_stopped_and_serve_the_next_question),
        TEST(c_clones_on_threads_have_their_own_statics_and_a_deep_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
