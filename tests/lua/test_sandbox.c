#include "lua/sandbox.h"
#include "support/support.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Runs the source in a new sandbox. Its result, a string, lasts until the next call. */
static zm_status run(Context *context, const char *source, const char **result) {
    static char kept[MESSAGE_SIZE];
    Sandbox *sandbox;
    TRY(sandbox_new(context, &sandbox));
    zm_status status = sandbox_load(sandbox, "test.lua", source, strlen(source));
    if (status == ZM_OK)
        status = sandbox_call(sandbox, 0, 1);
    lua_State *lua = sandbox_state(sandbox);
    if (status == ZM_OK && result) {
        snprintf(kept, sizeof kept, "%s",
                 lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "");
        *result = kept;
    }
    sandbox_free(sandbox);
    return status;
}

static void expect_result(Context *context, const char *source, const char *expected) {
    const char *result = "";
    assert_ok(context, run(context, source, &result));
    assert_string_equal(result, expected);
}

static void has_nothing_that_reaches_outside(void **state) {
    expect_result(*state,
                  "return type(io or os or package or require or debug or load or loadfile or "
                  "dofile or collectgarbage or string.dump)",
                  "nil");
    assert_fails(*state, run(*state, LUA_SIGNATURE "T", NULL), ZM_BAD_INPUT, "binary chunk");
    assert_fails(*state, run(*state, "setmetatable({}, {__gc = print})", NULL), ZM_BAD_INPUT,
                 "__gc");
}

static void errors_name_the_line(void **state) {
    Context *context = *state;
    assert_fails(context, run(context, "\nx = = 1", NULL), ZM_BAD_INPUT, "test.lua:2:");
    assert_fails(context, run(context, "\n\nreturn nil + 1", NULL), ZM_BAD_INPUT, "test.lua:3:");
    assert_fails(context, run(context, "error({})", NULL), ZM_BAD_INPUT, "a table value");
    assert_fails(context, run(context, "local function f() return 1 + f() end f()", NULL),
                 ZM_BAD_INPUT, "stack overflow");
}

static void keep_note(void *user, const char *text) { snprintf(user, 64, "%s", text); }

static void print_is_a_note(void **state) {
    Context *context = *state;
    char note[64] = "";
    context->budget->host = (Host){.note = keep_note, .note_user = note};
    assert_ok(context, run(context, "print(1, 'a', nil)", NULL));
    assert_string_equal(note, "1\ta\tnil");
}

static void runs_repeat(void **state) {
    expect_result(
        *state,
        "local s = '' for k in pairs({d=1, b=1, a=1, c=1, 5, 6}) do s = s .. k end return s",
        "12abcd");
    const char *source = "math.randomseed() return tostring(math.random(1 << 60))", *result = "";
    char first[64];
    assert_ok(*state, run(*state, source, &result));
    snprintf(first, sizeof first, "%s", result);
    expect_result(*state, source, first);
}

static void endless_work_stops_at_the_time_budget(void **state) {
    static const char *const sources[] = {
        "spin()",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "while true do pcall(coroutine.wrap(spin)) end",
        "local x <close> = closing() spin()",
        "coroutine.wrap(function() local x <close> = closing() spin() end)()",
        "string.find(('a'):rep(99), ('a*'):rep(20) .. 'b')",
        "table.move({}, 1, 1 << 60, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
        "table.sort({3, 2, 1}, spin)"};
    Context *context = *state;
    context->budget->time_limit = 0.05;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "local function spin() while true do end end "
                 "local function closing() return setmetatable({}, {__close = spin}) end %s",
                 sources[i]);
        context->budget->started = clock_seconds();
        assert_fails(context, run(context, source, NULL), ZM_LIMIT, "time");
    }
}

static void hogs_stop_at_the_memory_budget(void **state) {
    static const char *const sources[] = {
        "local t = {} while true do t[#t + 1] = {} end",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "pcall(string.rep, 'x', 1 << 30) return 'hidden'"};
    Context *context = *state;
    context->budget->memory_limit = 4 << 20;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_fails(context, run(context, sources[i], NULL), ZM_LIMIT, "memory");
    expect_result(context, "for i = 1, 1e5 do local t = {('x'):rep(999)} end return 'collected'",
                  "collected");
}

static void strings_have_64_bit_places_on_every_machine(void **state) {
    expect_result(*state, "return ('abc'):sub((1 << 32) + 2) .. ('abc'):sub(1 << 32)", "");
    expect_result(*state, "return type(('abc'):byte((1 << 32) + 2) or nil)", "nil");
    expect_result(*state, "return string.packsize('lLT') .. ' ' .. #string.pack('s', '')", "24 8");
    assert_fails(*state, run(*state, "string.unpack('b', 'abc', (1 << 32) + 2)", NULL),
                 ZM_BAD_INPUT, "out of string");
    assert_fails(*state,
                 run(*state, "string.unpack('s8', string.pack('jb', (1 << 32) + 1, 0))", NULL),
                 ZM_BAD_INPUT, "too short");
}

/* 128 strings make one of 2^32 - 2 bytes, whose size with its header passes 32 bits. */
static void a_string_of_4_gib_is_refused(void **state) {
    Context *context = *state;
    char source[1024] = "local s = ('x'):rep(1 << 12):rep(1 << 13) return s:sub(3)";
    char *end = source + strlen(source);
    for (int i = 0; i < 127; i++)
        end = stpcpy(end, "..s");
    context->budget->memory_limit = 256 << 20;
    if (SIZE_MAX > UINT32_MAX)
        assert_fails(context, run(context, source, NULL), ZM_LIMIT, "memory");
    else
        assert_fails(context, run(context, source, NULL), ZM_BAD_INPUT, "length overflow");
}

static void its_library_agrees_with_luas(void **state) {
    size_t size;
    char *trial = read_file(SOURCE_ROOT "/tests/lua/library_trial.lua", &size);
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    if (luaL_loadbuffer(plain, trial, size, "@trial") != LUA_OK || lua_pcall(plain, 0, 1, 0))
        fail_msg("%s", lua_tostring(plain, -1));
    Sandbox *sandbox;
    assert_ok(*state, sandbox_new(*state, &sandbox));
    assert_ok(*state, sandbox_load(sandbox, "trial", trial, size));
    assert_ok(*state, sandbox_call(sandbox, 0, 1));
    const char *theirs = lua_tostring(plain, -1), *ours = lua_tostring(sandbox_state(sandbox), -1);
    for (size_t length; *theirs; theirs += length, ours += length) {
        length = (size_t)(strchr(theirs, '\n') + 1 - theirs);
        if (memcmp(theirs, ours, strnlen(ours, length - 1) + 1) != 0)
            fail_msg("in Lua, %.*sbut here %.*s", (int)length, theirs, (int)strcspn(ours, "\n"),
                     ours);
    }
    sandbox_free(sandbox);
    lua_close(plain);
    free(trial);
}

static bool count_down(void *user, size_t size) {
    (void)size;
    return (*(long *)user)-- != 0;
}

static void survives_each_failed_allocation(void **state) {
    Context *context = *state;
    long left, turn = 0;
    context->budget->host = (Host){.may_allocate = count_down, .allocate_user = &left};
    do {
        const char *result = "";
        left = turn++;
        zm_status status = run(context,
                               "local t = {} for i = 1, 999 do t[i] = {i} end "
                               "return coroutine.wrap(function() return #t .. ('x'):rep(2) end)()",
                               &result);
        if (status != ZM_LIMIT || left >= 0)
            assert_string_equal(result, "999xx");
        assert_int_equal(atomic_load(&context->budget->memory_used), 0);
    } while (left < 0);
    assert_true(turn > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(has_nothing_that_reaches_outside),
                                       TEST(errors_name_the_line),
                                       TEST(print_is_a_note),
                                       TEST(runs_repeat),
                                       TEST(endless_work_stops_at_the_time_budget),
                                       TEST(hogs_stop_at_the_memory_budget),
                                       TEST(strings_have_64_bit_places_on_every_machine),
                                       TEST(a_string_of_4_gib_is_refused),
                                       TEST(its_library_agrees_with_luas),
                                       TEST(survives_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
