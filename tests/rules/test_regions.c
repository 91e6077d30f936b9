/* The function `regions`, in each language, and the gallery's. */
#include "rules/compiled/parts.h"
#include "rules/opened.h"
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>

static const Value no_settings = {.kind = VALUE_NONE};
static const Compile most_compiled = HAS_COMPILER ? COMPILE_ALWAYS : COMPILE_NEVER;

static void open_lua(Opened *opened, Context *context, Compile compile, const char *more) {
    char source[400];
    snprintf(source, sizeof source,
             "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end\n%s", more);
    opened_begin(opened, context, "g.lua", source, &no_settings);
    opened->rules->compile = compile;
}

static void open_c(Opened *opened, Context *context, const char *more) {
    char source[400];
    snprintf(source, sizeof source,
             "const char *params = \"n\"; void moves(const int64_t *p, int count) {}\n%s", more);
    opened_begin(opened, context, "g.c", source, &no_settings);
}

static zm_status list_regions(Opened *opened, int64_t item) {
    move_list_clear(&opened->list);
    return opened->rules->ops.regions(opened->rules, (Position){&item, 1, 0}, &opened->list);
}

static bool refuse_more(void *user) {
    (void)user;
    return false;
}

/* The parts of n are 1 to n. The longer lists pass the compiled code's trial, and any batch. */
static void assert_parts_count_up(Opened *opened) {
    for (int64_t n = 0; n < 200; n++) {
        opened->list.drain = refuse_more;
        assert_ok(opened->rules->context, list_regions(opened, n));
        int64_t count = 0;
        for (const int64_t *at = opened->list.records; at < opened->list.next;
             at = record_after(at)) {
            assert_int_equal(record_kind(at), count ? ZM_RULES_PLUS : ZM_RULES_TO);
            assert_int_equal(at[1], ++count);
        }
        assert_int_equal(count, n);
    }
}

static void each_language_lists_the_parts(void **state) {
    Opened opened;
    for (Compile compile = COMPILE_NEVER; compile <= most_compiled; compile++) {
        open_lua(
            &opened, *state, compile,
            "function regions(n) if n > 0 then to(1) as(n) end for i = 2, n do plus(i) end end");
        assert_parts_count_up(&opened);
        const Compiled *compiled = ((LuaRules *)opened.rules)->compiled;
        assert_int_equal(compiled->ready[FUNCTION_REGIONS] != NULL, compile == COMPILE_ALWAYS);
        opened_end(&opened);
    }
    if (!HAS_COMPILER)
        return;
    open_c(&opened, *state,
           "void zm_rules_regions(const int64_t *p, int count) {\n"
           "  if (p[0] > 0) to(1);\n  for (int i = 2; i <= p[0]; i++) plus(i); }");
    assert_parts_count_up(&opened);
    opened_end(&opened);
}

/* The fault comes late, so that compiled code meets it. */
static void assert_refused(Opened *opened, const char *message) {
    Context *context = opened->rules->context;
    for (int64_t n = 0; n < 100; n++)
        assert_ok(context, list_regions(opened, n));
    assert_fails(context, list_regions(opened, 100), ZM_BAD_INPUT, message);
    assert_contains(context->error.message, "in regions(100)");
    opened_end(opened);
}

static void anything_but_parts_is_refused(void **state) {
    static const char *const faults[][2] = {{"to(1); to(2);", "call to once"},
                                            {"to(1); again();", "without gain or again"},
                                            {"plus(1);", "call to first"},
                                            {"from(0);", "from belongs in unmoves"}};
    Opened opened;
    char more[200];
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        snprintf(more, sizeof more, "function regions(n) if n == 100 then %s end end",
                 faults[i][0]);
        for (Compile compile = COMPILE_NEVER; compile <= most_compiled; compile++) {
            open_lua(&opened, *state, compile, more);
            assert_refused(&opened, faults[i][1]);
        }
        if (!HAS_COMPILER)
            continue;
        snprintf(more, sizeof more,
                 "void zm_rules_regions(const int64_t *p, int count) { if (p[0] == 100) { %s } }",
                 faults[i][0]);
        open_c(&opened, *state, more);
        assert_refused(&opened, faults[i][1]);
    }
    open_lua(&opened, *state, most_compiled, "function regions(n) return n == 100 and {n} end");
    assert_refused(&opened, "regions returns a table");
}

static void a_file_keeps_regions_of_its_own(void **state) {
    static const char *const own[] = {
        "regions = 3",
        "regions = {1, 2}",
        "local function regions() end",
        "function regions(n) return n end function key(n) return regions(n) end",
        "function regions(n) return n end function key(n) return _G['reg' .. 'ions'](n) end",
        "function regions(n) return n end local f = function() regions(1) end",
        "settings = {} function settings.setup() regions = {} end"};
    Opened opened;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        open_lua(&opened, *state, COMPILE_NEVER, own[i]);
        assert_null(opened.rules->ops.regions);
        opened_end(&opened);
    }
    if (HAS_COMPILER) {
        open_c(&opened, *state, "int regions(int n) { return n; }");
        assert_null(opened.rules->ops.regions);
        opened_end(&opened);
    }
    write_file("g.lua", "params = {'n'} settings = {'regions'}\n"
                        "function moves(n) if n >= regions then to(n - regions) end end");
    assert_string_equal(ask("count g.lua n=0..5 regions=2"), "2\n");
}

static void a_search_compiles_whatever_regions_does(void **state) {
    skip_unless(HAS_COMPILER);
    Opened opened;
    open_lua(&opened, *state, COMPILE_ALWAYS,
             "local function less(n) return n - 1 end\n"
             "function regions(n) to(less(n)) print(n) end function start(n) return (less(n)) end");
    assert_ok(*state, list_moves_of(opened.rules, 3, &opened.list));
    assert_non_null(((LuaRules *)opened.rules)->compiled->code);
    assert_fails(*state, list_regions(&opened, 3), ZM_BAD_INPUT,
                 "g.lua:3: --compile always cannot compile this line, since it calls print");
    opened_end(&opened);
}

/* Makes a game of each start less its regions. A part begins with 1 if its players change sides. */
static void write_difference(const char *game) {
    static const char head[] = "local turn, to, plus\n";
    static const char tail[] =
        "local first, list, split = start, moves, regions\n"
        "function start(...)\n"
        "  local parts = {}\n"
        "  local function add(...) parts[#parts + 1] = {...} end\n"
        "  local function subtract(...) _G.plus(1, ...) end\n"
        "  plus = add\n"
        "  local whole = {first(...)}\n"
        "  if #whole > 0 then parts = {whole} end\n"
        "  to, plus = subtract, subtract\n"
        "  for _, part in ipairs(parts) do _G.plus(0, part) split(table.unpack(part)) end\n"
        "  to, plus = nil\n"
        "end\n"
        "function moves(side, ...)\n"
        "  turn = side == 0 and _G.turn or 3 - _G.turn\n"
        "  to = function(...) _G.to(side, ...) end\n"
        "  list(...)\n"
        "  to = nil\n"
        "end\n"
        "show = nil\n";
    char path[4096], text[16384];
    snprintf(path, sizeof path, "%s/games/%s.lua", SOURCE_ROOT, game);
    char *source = read_file(path, NULL);
    snprintf(text, sizeof text, "%s%s%s", head, source, tail);
    write_file("difference.lua", text);
    free(source);
}

static void the_regions_of_the_gallery_add_up_to_their_board(void **state) {
    (void)state;
    static const struct {
        const char *game, *letters;
        int rows, columns;
    } samples[] = {{"domineering", "..#", 3, 4},
                   {"domineering", ".#######", 8, 8},
                   {"domineering", ".######", 1, 64},
                   {"domineering", ".######", 64, 1},
                   {"clobber", "xo.", 3, 3},
                   {"clobber", "xo.", 2, 5},
                   {"clobber", "xo..", 4, 3},
                   {"clobber", "xo..............", 8, 8},
                   {"clobber", "xo............", 1, 64},
                   {"amazons", "xo..######", 3, 4},
                   {"amazons", "xo..##########", 6, 2},
                   {"toads-and-frogs", "ttff.", 1, 9},
                   {"toads-and-frogs", "tf.#", 2, 6},
                   {"toads-and-frogs", "ttttffff.#######", 1, 64}};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        write_difference(samples[i].game);
        for (int trial = 0; trial < 40; trial++) {
            char board[130] = {0}, *at = board;
            for (int cell = 0; cell < samples[i].rows * samples[i].columns; cell++) {
                if (cell && cell % samples[i].columns == 0)
                    *at++ = '|';
                seed = seed * 6364136223846793005 + 1442695040888963407;
                *at++ = samples[i].letters[(seed >> 33) % strlen(samples[i].letters)];
            }
            for (int first = 1; first <= 2; first++)
                if (strcmp(ask("count difference.lua board='%s' --first %d --compile never", board,
                               first),
                           "0\n") != 0)
                    fail_msg("the regions of %s %s have another value", samples[i].game, board);
        }
    }
}

static void equal_regions_of_domineering_have_one_spelling(void **state) {
    /* The three cells of an L, in each corner of a board of 3 by 3. */
    static const int64_t shapes[] = {0013, 0046, 0310, 0640, 0026};
    char *source = read_file(SOURCE_ROOT "/games/domineering.lua", NULL);
    const Value settings[] = {value_integer(3), value_integer(3), value_none()};
    Opened opened;
    opened_begin(&opened, *state, "g.lua", source, settings);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_ok(*state, list_regions(&opened, 0777 ^ shapes[i]));
        assert_int_equal(move_list_size(&opened.list), 2);
        assert_int_equal(opened.list.records[1], 0777 ^ 0013);
    }
    assert_ok(*state, list_regions(&opened, 0252));
    assert_int_equal(move_list_size(&opened.list), 0);
    opened_end(&opened);
    free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_language_lists_the_parts),
        TEST(anything_but_parts_is_refused),
        TEST(a_file_keeps_regions_of_its_own),
        TEST(a_search_compiles_whatever_regions_does),
        TEST(the_regions_of_the_gallery_add_up_to_their_board),
        TEST(equal_regions_of_domineering_have_one_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
