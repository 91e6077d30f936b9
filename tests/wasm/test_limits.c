/* What only the WebAssembly build does: it refuses C and programs, and stops Lua from within. */
#include "support/ask.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

/* Writes `proof`, which says that the first player has no move in these rules. */
static void write_certificate(const char *language, const char *rules) {
    char text[1024];
    size_t size = (size_t)snprintf(text, sizeof text,
                                   "zermelo certificate 1\ngame rules\nname \"g\nlanguage %s\n"
                                   "|%s\nwinner second\nL\n",
                                   language, rules);
    snprintf(text + size, sizeof text - size, "end %016" PRIx64 "\n", XXH64(text, size, 0));
    write_file("proof", text);
}

static void what_is_lacking_is_a_limit_and_names_the_native_command(void **state) {
    (void)state;
    static const char *const questions[][2] = {
        {"solve g.c", "compile C"},
        {"solve stone-game-c x=1 y=1 z=1", "compile C"},
        {"solve wythoff x=1 y=2 --compile always", "compile C"},
        {"check dot n=1..3 --program 'echo first'", "start a program"},
        {"judge dot n=2 --program 'echo first'", "start a program"},
        {"verify proof --trust-rules", "compile C"}};
    write_file("g.c", "#include <zermelo_rules.h>\nvoid moves(const int64_t *p, int count) {}\n");
    write_certificate("c", "void moves(const long long *p, int count) {}");
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        Reply reply = ask_fails(ZM_LIMIT, "the WebAssembly build cannot", "%s", questions[i][0]);
        assert_int_equal(zm_exit_code(reply.solver), 3);
        assert_contains(reply.error, questions[i][1]);
        assert_true(strstr(reply.error, "native command zermelo") ||
                    strstr(reply.error, "native zermelo"));
    }
}

static const char *const runaways[] = {
    "::top:: goto top",
    "repeat until false",
    "for i = 1, math.huge do end",
    "local function f() return f() end f()",
    "local function f(d) if d > 0 then f(d - 1) f(d - 1) end end f(9999)",
    "coroutine.wrap(spin)()",
    "while true do coroutine.resume(coroutine.create(spin)) end",
    "local function f(d) for i = 1, d > 0 and 2 or 0 do coroutine.wrap(f)(d - 1) end end f(50)",
    "while true do pcall(spin) end",
    "while true do pcall(error) end",
    "while true do xpcall(spin, spin) end",
    "while true do string.rep('', 1 << 60) end",
    "string.gsub(('a'):rep(99), ('a-'):rep(20) .. 'b', '')",
    "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 60)",
    "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)"};

static const char *rules_that_run(const char *code) {
    static char rules[512];
    snprintf(rules, sizeof rules,
             "local function spin() while true do end end function moves() %s end", code);
    return rules;
}

static void runaway_lua_is_stopped_in_a_search(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(runaways); i++) {
        write_file("g.lua", rules_that_run(runaways[i]));
        ask_fails(ZM_LIMIT, "--time", "solve g.lua --time 0.05");
    }
}

static void runaway_lua_is_stopped_in_a_certificate(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(runaways); i++) {
        write_certificate("lua", rules_that_run(runaways[i]));
        ask_fails(ZM_LIMIT, "--time", "verify proof --time 0.05");
    }
}

/* A proof, an error, a stack that overflows, and a stop. The last three jump out of Lua. */
static void verify_to_each_ending(void) {
    write_certificate("lua", rules_that_run("local s = ('x'):rep(9999)"));
    ask("verify proof");
    write_certificate("lua", rules_that_run("coroutine.wrap(error)('no')"));
    ask_fails(ZM_NO, "", "verify proof");
    write_certificate("lua", rules_that_run("local function f() ('x'):gsub('x', f) end f()"));
    ask_fails(ZM_NO, "", "verify proof");
    write_certificate("lua", rules_that_run("('x'):rep(9999):gsub('x', spin)"));
    ask_fails(ZM_LIMIT, "--time", "verify proof --time 0.01");
}

static void verifying_lua_leaks_nothing(void **state) {
    (void)state;
    verify_to_each_ending();
    size_t held = (size_t)mallinfo().uordblks;
    for (int round = 0; round < 20; round++)
        verify_to_each_ending();
    assert_in_range(mallinfo().uordblks, 1, held + 64); /* malloc may round a block up */
}

/* The engines' tests hold each available kernel against the plain solvers. */
static void the_vector_kernel_is_available(void **state) {
    (void)state;
    assert_int_equal(kernel_best(), KERNEL_SIMD128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(what_is_lacking_is_a_limit_and_names_the_native_command),
        TEST(runaway_lua_is_stopped_in_a_search), TEST(runaway_lua_is_stopped_in_a_certificate),
        TEST(verifying_lua_leaks_nothing), TEST(the_vector_kernel_is_available)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
