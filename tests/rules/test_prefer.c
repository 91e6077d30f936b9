/* `prefer` reaches the lists that ask for it, and takes its name from no file. */
#include "rules/opened.h"
#include "support/ask.h"

#include <stdio.h>

enum { MOST_MOVES = 16 };

/* Lists the moves of the position 3, and returns their number. */
static size_t read_hints(Opened *opened, bool preferring, int64_t *hints) {
    opened->list.preferring = preferring;
    assert_ok(opened->rules->context, list_moves_of(opened->rules, 3, &opened->list));
    size_t count = 0;
    for (Step step = {0}; step_next(&opened->list, &step);) {
        assert_null(step.name);
        hints[count++] = step.prefer;
    }
    assert_int_equal(opened->list.used, preferring ? USED(ZM_RULES_PREFER) : 0);
    if (!preferring)
        assert_int_equal(move_list_size(&opened->list), 2 * count);
    return count;
}

static void lua_numbers_keep_their_order(void **state) {
    Opened opened;
    opened_begin(&opened, *state, "g.lua",
                 "function moves() to(0) to(0) prefer(0/0) to(0) prefer(-0.0) to(0) prefer(7) "
                 "prefer(0) to(0) prefer(2) to(0) prefer(2.0)\n"
                 "for _, x in ipairs{-math.huge, math.mininteger, -2, -1.5, -1e-9, 0.25, 1, 1.5, "
                 "math.maxinteger, math.huge} do to(0) prefer(x) end end",
                 NULL);
    int64_t hints[MOST_MOVES] = {0};
    assert_int_equal(read_hints(&opened, false, hints), 16);
    assert_int_equal(read_hints(&opened, true, hints), 16);
    assert_true(!hints[0] && !hints[1] && !hints[2] && !hints[3] && hints[4] == hints[5]);
    assert_true(hints[10] < 0 && hints[11] > 0);
    for (size_t i = 7; i < 16; i++)
        assert_true(hints[i - 1] < hints[i]);
    opened_end(&opened);
}

static void c_evaluates_a_hint_only_if_it_is_wanted(void **state) {
    skip_unless(HAS_COMPILER);
    Opened opened;
    opened_begin(&opened, *state, "g.c",
                 "static int calls; void moves(const int64_t *p, int count) {\n"
                 "to(0); prefer(++calls); to(1); to(2); prefer(9); prefer(INT64_MIN); }",
                 NULL);
    int64_t hints[MOST_MOVES] = {0};
    assert_int_equal(read_hints(&opened, false, hints), 3);
    assert_int_equal(read_hints(&opened, true, hints), 3);
    assert_true(hints[0] == 1 && hints[1] == 0 && hints[2] == INT64_MIN);
    opened_end(&opened);
}

static int hinting_moves(void *user, const int64_t *p, int count, int turn, zm_moves *out) {
    (void)user, (void)turn;
    for (int64_t i = 0; i < 2; i++) {
        if (*p)
            zm_move(out, &i, count);
        zm_move_prefer(out, i - 5);
    }
    return 0;
}

static void callbacks_may_give_hints(void **state) {
    Context *context = *state;
    zm_callbacks callbacks = {.params = "n", .moves = hinting_moves};
    Opened opened = {.source = text_new(context), .list.context = context};
    assert_ok(context, host_rules_open(context, "g", &callbacks, &opened.rules));
    int64_t hints[MOST_MOVES] = {0};
    assert_int_equal(read_hints(&opened, false, hints), 2);
    assert_int_equal(read_hints(&opened, true, hints), 2);
    assert_true(hints[0] == -5 && hints[1] == -4);
    assert_fails(context, list_moves_of(opened.rules, 0, &opened.list), ZM_BAD_INPUT,
                 "zm_move_prefer describes the move before it");
    opened_end(&opened);
}

static void misuse_is_refused(void **state) {
    static const char *const cases[][2] = {
        {"function moves() to() prefer(true) end", "g.lua:1: prefer takes a number"},
        {"function moves() to() prefer('1') end", "was given a string"},
        {"function moves() to() prefer() end", "was given nil"},
        {"function moves() prefer(1) end", "call to first"},
        {"function moves() to() preffer(1) end", "did you mean prefer?"},
        {"function moves() end function over() prefer(1) end", "prefer belongs in moves"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("g.lua", cases[i][0]);
        ask_fails(ZM_BAD_INPUT, cases[i][1], "solve g.lua");
    }
    if (!HAS_COMPILER)
        return;
    write_file("g.c", "#include <zermelo_rules.h>\n"
                      "void moves(const int64_t *p, int count) { to(0); prefer(1);\nto(oops); }");
    assert_contains(ask_fails(ZM_BAD_INPUT, "oops", "solve g.c").error, "g.c:3:");
    Opened opened;
    opened_begin(&opened, *state, "g.c",
                 "void moves(const int64_t *p, int n) { prefer(1); to(0); }", NULL);
    opened.list.preferring = true;
    assert_fails(*state, list_moves_of(opened.rules, 1, &opened.list), ZM_BAD_INPUT,
                 "call to first");
    opened_end(&opened);
}

/* In each of these games, a move takes 2. */
static void a_lua_file_may_have_its_own_prefer(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"prefer = 2", "to(n - prefer)", "n=0..9"},
        {"local prefer = 2", "to(n - prefer)", "n=0..9"},
        {"function prefer(n) to(n - 2) end", "prefer(n)", "n=0..9"},
        {"", "prefer = 2 to(n - prefer)", "n=0..9"},
        {"take = rawget(_G, 'prefer') or 2", "to(n - take)", "n=0..9"},
        {"settings = {'prefer'}", "to(n - prefer)", "n=0..9 prefer=2"},
        {"params = {'prefer'}", "to(n - 2) prefer(n)", "prefer=0..9"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "params = {'n'} %s function moves(n) if n > 1 then %s end end", cases[i][0],
                 cases[i][1]);
        write_file("g.lua", source);
        assert_string_equal(ask("count g.lua %s", cases[i][2]), "4\n");
    }
}

static void a_c_file_may_have_its_own_prefer(void **state) {
    (void)state;
    skip_unless(HAS_COMPILER);
    static const char *const cases[][2] = {
        {"void prefer(int64_t n) { to(n - 2); }", "prefer(*p);"},
        {"static const int prefer = 2;", "to(*p - prefer);"},
        {"#define prefer(n) to(n - 2)", "prefer(*p);"},
        {"#ifndef prefer\n#define prefer(n) to(n - 2)\n#endif", "prefer(*p);"},
        {"static void go(int n) { to(n - 2); }", "void (*prefer)(int) = go; prefer(*p);"},
        {"static void go(int n) { to(n - 2); } struct { void (*prefer)(int); } s = {go};",
         "s.prefer(*p);"},
        {"", "int prefer = 2; to(*p - prefer);"},
        {"", "to(*p - 2); prefer(*p);"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "#include <zermelo_rules.h>\nconst char *params = \"n\";\n%s\n"
                 "void moves(const int64_t *p, int count) { if (*p > 1) { %s } }",
                 cases[i][0], cases[i][1]);
        write_file("g.c", source);
        assert_string_equal(ask("count g.c n=0..9"), "4\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(lua_numbers_keep_their_order),       TEST(c_evaluates_a_hint_only_if_it_is_wanted),
        TEST(callbacks_may_give_hints),           TEST(misuse_is_refused),
        TEST(a_lua_file_may_have_its_own_prefer), TEST(a_c_file_may_have_its_own_prefer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
