/* What compiles, what is left to the interpreter, and what is refused. */
#include "compiled/twins.h"
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>

enum { POSITIONS = 12 };

/* The positions are 0 to POSITIONS - 1. Returns how many of those calls the code gave up on. */
static uint64_t compare_file(Context *context, const char *source) {
    Twins twins;
    twins_open(&twins, context, source);
    for (int64_t n = 0; n < POSITIONS; n++)
        twins_compare(&twins, &n, 1);
    uint64_t given_up = twins.given_up;
    if (twins.sound_calls != POSITIONS)
        fail_msg("%s: %d calls had no error", source, (int)twins.sound_calls);
    twins_close(&twins);
    return given_up;
}

static void names_mean_what_they_do_in_lua(void **state) {
    static const char *const files[] = {
        "local min, emit, max = math.max, to, math.min math.abs = function(x) return x + 100 end\n"
        "function moves(n) local abs, floor = math.abs, math.floor\n"
        "emit(min(n, 5), max(n, 5), abs(-n), floor(n / 2)) end",
        "local function f(n) return n + 1 end local function g(n) return n * 2 end "
        "function over(n) return n == 3 and WIN end function moves(n) "
        "local function h() return g(n) end to(f(n), h()) end",
        "local function adder(k)\nreturn function(n) return n + k end\nend\n"
        "local one, ten = adder(1), adder(10)\nfunction moves(n) to(one(n), ten(n)) end",
        "local a <const> = 1 local b <const> = a + 1 local a = 50\n"
        "function moves(n) to(a, b, n) end",
        "local even\nlocal function odd(n) return n > 0 and even(n - 1) end\n"
        "function even(n) return n == 0 or odd(n - 1) end\n"
        "function moves(n) to(even(n) and 1 or 0) end",
        "local M = {step = 2, list = {[0] = 7, 8}}\nfunction M.next(n) return n + M.step end\n"
        "function moves(n) to(M.next(n), M.list[n % 2]) end",
        "local t = {}\nt[1], t[2] = t, t\nfunction moves(n) to(t[1][2] == t and 1 or 0, #t[n % 2 + "
        "1]) end",
        "local loud = false\r\nfunction moves(n)\rif loud then print(n) end\n\rto(n) end",
        "local function step(n) return n - 1 end local function leap(n) return n - 2 end\n"
        "function moves(n)\nlocal odd, even\nfunction odd(k) return k > 0 and even(k - 1) end\n"
        "even = function(k) return k == 0 or odd(k - 1) end to(odd(n) and step(n) or leap(n)) end",
        "local function falling(a, b) return b < a end\nfunction moves(n) local t = {}\n"
        "for i = 60 * n, 1, -1 do t[i] = i % 7 end table.sort(t, falling) to(#t, t) end",
        "function moves(n) to(('a' .. n) < 'a5' and 1 or 0) as(('%c%-3d'):format(97, n), "
        "string.char(97):upper()) end",
        "local prefer = math.abs\nfunction moves(n) to(prefer(-n)) end",
        "function moves(...) local t = table.pack(nil, ...) to(t.n, t[2], #{n = 1}) end",
        "function moves(n) local seen, count = {}, 0\nlocal function fill(x)\n"
        "if x > 900 or seen[x] then return end seen[x], count = true, count + 1\n"
        "fill(x + n) fill(2 * x) end\nfill(1) to(count) end"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (compare_file(*state, files[i]))
            fail_msg("%s: the code gave up", files[i]);
}

static void tables_that_are_made_at_the_first_call_compile(void **state) {
    static const char *const files[] = {
        "local t\nfunction moves(n) if not t then t = {} for w in ('1 2'):gmatch('%d') do "
        "t[#t + 1] = w + 0 end end to(t[n % 2 + 1]) end",
        "local t\nlocal function make() return {4, 5} end\n"
        "function moves(n) t = t or make() to(t[n % 2 + 1]) end",
        "local t\nlocal function get() if t then return t end t = {4, 5} return t end\n"
        "function moves(n) to(get()[n % 2 + 1]) end",
        "local t\nlocal function make() t = {4, 5} return t end\n"
        "function moves(n) for _, k in ipairs(t or make()) do to(k) end end",
        "local t, top = {}, 0\nfunction moves(n) while top < 2 do top = top + 1 t[top] = 3 end "
        "to(t[n % 2 + 1]) end",
        "local t = {}\nfunction moves(n) if #t == 0 then t[1], t[2] = 4, 5 end to(t[n % 2 + 1]) "
        "end"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(compare_file(*state, files[i]), 1);
}

static void the_interpreter_does_what_the_code_cannot_do_exactly(void **state) {
    static const char *const cases[] = {
        "to(#{1, nil, n, nil, nil, 4})",
        "local t = {1, 2} t[1000] = n to(#t)",
        "to('1' + n)",
        "to(sorted('b', 'a' .. n))",
        "to(math.fmod(tostring(n), 2) == 0 and 1 or 0)",
        "to(#('' .. n / 2))",
        "local function up() n = n + 1 return 1 end to(n + up())",
        "local t = {} local function up() n = n + 1 return 1 end t[n] = up() to(t[n] or 0)",
        "local function f(k) return k > 0 and 1 + f(k - 1) or 0 end to(f(5000))",
        "local t = {} for i = 1, 40000 do t[i] = i end to(select('#', table.unpack(t)))",
        "local t = {[{}] = 1, [{}] = 2} for _, v in pairs(t) do to(v) end",
        "local t = {[n + 0.5] = 1} to(t[n + 0.5])",
        "to(math.floor(1e300) > 0 and 1 or 0)",
        "shared[1] = n to(shared[1])",
        "to(functions[n % 1 + 1] == functions[n % 1 + 1] and 1 or 0)"};
    Text source = text_new(*state);
    text_add(&source, "local shared, functions = {}, {print}\nfunction moves(case, n)\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        text_format(&source, "if case == %zu then %s end\n", i, cases[i]);
    text_add(&source, "end");
    Twins twins;
    twins_open(&twins, *state, source.bytes);
    for (int64_t k = 0; k < (int64_t)COUNT_OF(cases) * POSITIONS; k++) {
        assert_ok(*state, twins_compare(&twins, (int64_t[]){k / POSITIONS, k % POSITIONS}, 2));
        if (!twins.has_given_up)
            fail_msg("%s: the code went on", cases[k / POSITIONS]);
    }
    twins_close(&twins);
    text_free(&source);
}

static void errors_are_the_interpreters(void **state) {
    static const char *const cases[] = {"to(n // 0)",
                                        "to(n % 0)",
                                        "to(n / 2 + 0.25)",
                                        "to(nil)",
                                        "to(true)",
                                        "to(2^60)",
                                        "to({1, nil, 3})",
                                        "to({x = 1})",
                                        "to({[0] = 1})",
                                        "to({{{{{{{{{1}}}}}}}}})",
                                        "to(missing)",
                                        "missing(n)",
                                        "to(turn)",
                                        "plus(n)",
                                        "as(n)",
                                        "prefer(n)",
                                        "to(n) gain(1)",
                                        "to(n) again(1)",
                                        "to(n) prefer('x')",
                                        "from(n)",
                                        "to(n) as('a' .. nil)",
                                        "to(n) as(string.char(256 + n))",
                                        "to(n) as(('%d'):format(n + 0.5))",
                                        "to(n) as(('%d %d'):format(n))",
                                        "to(n) as(table.concat({1, {}}))",
                                        "to(n) as(tostring())",
                                        "assert(n < 0, 'bad ' .. n)",
                                        "assert(true, 'bad ' .. {})",
                                        "error('no')",
                                        "return true",
                                        "for i = 1, 2, 0 do end",
                                        "for i = 1, nil do end",
                                        "for _ in ipairs(n) do end",
                                        "to(({})[1][2])",
                                        "local t = {} t[nil] = 1",
                                        "local t = {} t[0 / 0] = 1",
                                        "to(1.5 | n)",
                                        "to(n < nil)",
                                        "to(#n)",
                                        "table.insert({}, 3, 1)",
                                        "table.remove({1}, 5)",
                                        "to(select(0, n))",
                                        "to(select(-2, n))",
                                        "to(math.max())",
                                        "to(wins(3))",
                                        "to(n:byte())",
                                        "to(('a'):sub())",
                                        "table.sort({1, {}})",
                                        "local function f() return 1 + f() end f()",
                                        "local f f() function f() end",
                                        "stuck = stuck or WIN",
                                        "to(math.fmod(n, 0))",
                                        "deep(0, table.unpack({}, 1, 5000))"};
    Text source = text_new(*state);
    text_add(
        &source,
        "stuck = LOSS function over(case) return case == -1 and wins(1) or case == -2 and 1 end\n"
        "function key(case) if case == -4 then return 0.5 end end\n"
        "function deep(k, ...) return k < 300 and not deep(k + 1, ...) end\n"
        "function moves(case, n)\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        text_format(&source, "if case == %zu then %s end\n", i, cases[i]);
    text_add(&source, "end");
    Twins twins;
    twins_open(&twins, *state, source.bytes);
    for (int64_t i = -4; i < (int64_t)COUNT_OF(cases); i++) {
        assert_int_equal(twins_compare(&twins, (int64_t[]){i, 3}, 2), ZM_BAD_INPUT);
        if (i >= 0 && strstr(((Context *)*state)->error.message, "in key("))
            fail_msg("%s is no error", cases[i]);
    }
    twins_close(&twins);
    text_free(&source);
}

static void a_late_division_by_zero_has_its_line(void **state) {
    (void)state;
    static const char *const modes[] = {"never", "always"};
    write_file("g.lua",
               "params = {'n'}\nfunction moves(n) for k = 1, n do to(k // 2 - 1) end\n"
               "local x\nif n == 500 then x = n // 0 elseif n == 700 then\nx = n % 0 end end");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        ask_fails(ZM_BAD_INPUT, "g.lua:4: ", "table g.lua n=0..500 --fields nim --compile %s",
                  modes[i]);
        ask_fails(ZM_BAD_INPUT, "g.lua:5: ", "table g.lua n=501..700 --fields nim --compile %s",
                  modes[i]);
    }
}

static void always_refuses_the_rest_and_names_the_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"pcall(to, n - 1)", "calls pcall"},
        {"print(n)", "calls print"},
        {"local x = math.random(3)", "calls math.random"},
        {"count = count + 1", "sets count, which is no local"},
        {"local f = n > 1 and to or plus", "uses the function to as a value"},
        {"local t = {function() end}", "uses a function as a value"},
        {"local f = fancy.x", "uses fancy, which has a metatable"},
        {"if n > 99 then n:sort() end", "calls the method sort"},
        {"for w in ('a'):gmatch('.') do end", "has a loop over something other than"},
        {"table.sort({}, function(a, b) return a % 2 < b % 2 end)",
         "sorts with an order of its own"},
        {"local t = {1, [n] = 2}", "makes a table with both items and keys"},
        {"local x <close> = nil", "has a <close> variable"},
        {"local _ENV = {}", "uses _ENV"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char source[512], message[256];
        snprintf(source, sizeof source,
                 "params = {'n'} count, fancy = 0, setmetatable({}, {})\n"
                 "function moves(n) if n == 0 then return end to(n - 1)\n%s\nend\n",
                 cases[i][0]);
        snprintf(message, sizeof message,
                 "g.lua:3: --compile always cannot compile this line, since it %s", cases[i][1]);
        write_file("g.lua", source);
        ask_fails(ZM_BAD_INPUT, message, "count g.lua n=0..9 --compile always");
        assert_string_equal(ask("count g.lua n=0..9"), "5\n");
    }
}

static void a_function_is_not_taken_for_its_neighbour(void **state) {
    (void)state;
    static const char *const ways[] = {
        "local function make(step)\nreturn function(n) to(step(n)) end\nend moves = make(leap)",
        "for _, step in ipairs{leap} do\nfunction moves(n) to(step(n)) end\nend",
        "_G.far = leap\nfunction moves(n) to(far(n)) end"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "params = {'n'}\nlocal function step(n) return 0 end "
                 "local function leap(n) return n end function far(n) return 1 end\n%s",
                 ways[i]);
        write_file("g.lua", source);
        ask_fails(ZM_BAD_INPUT, "shares its line", "solve g.lua n=1 --compile always");
    }
}

static void assert_same_both_ways(const char *source, const char *question) {
    write_file("g.lua", source);
    char *expected = strdup(ask("%s --threads 1 --compile never", question));
    Reply reply = ask_with(NULL, "%s --threads 1 --compile always", question);
    assert_string_equal(assert_reply(reply, ZM_OK, "").answer, expected);
    assert_null(strstr(reply.notes, "disagree"));
    free(expected);
}

static void the_code_follows_what_the_interpreter_changes(void **state) {
    (void)state;
    assert_same_both_ways(
        "params = {'n'} local is_square = {}\n"
        "function start(n) for i = 1, n do is_square[i * i] = true end return n * n end\n"
        "function moves(n) for k = 1, n do if is_square[k] then to(n - k) end end end",
        "table g.lua n=1..40 --fields nim");
    assert_same_both_ways(
        "params = {'n'} local sizes, ids = {}, {}\n"
        "local function id(n) if not ids[n] then sizes[#sizes + 1] = n ids[n] = #sizes end "
        "return ids[n] end\n"
        "function start(n) return id(n) end\n"
        "function over(i) return sizes[i] == 0 and LOSS end\n"
        "function moves(i) for k = 1, math.min(3, sizes[i]) do to(id(sizes[i] - k)) end end",
        "table g.lua n=150,300 --fields nim");
    assert_same_both_ways(
        "params = {'n'} settings = {'k', 'more[]'} local steps = {}\n"
        "function settings.setup() for i = 1, k do steps[i] = i * more[1] end end\n"
        "function moves(n) for _, s in ipairs(steps) do if s <= n then to(n - s) end end "
        "if n > k then to(n // k) end end",
        "table g.lua k=2..6 more=[2] n=500..503 --fields nim");
    write_file("g.lua",
               "params = {'n'} settings = {'a[]'}\n"
               "function moves(n) if n == 700 then a[1] = 5 end if n > 0 then to(n - 1) end end");
    ask_fails(ZM_BAD_INPUT, "the list a is read-only",
              "count g.lua n=0..900 a=[1] --compile always");
}

/* The solver has taken several batches of moves when the code gives up. */
static void no_move_is_listed_twice(void **state) {
    (void)state;
    assert_same_both_ways(
        "params = {'n'}\nfunction moves(n) for k = 0, n - 1 do\n"
        "if n % 50 == 0 and k == 90 then to('90' + 0) else to(k // 7) end end end",
        "table g.lua n=0..700 --fields winner,wins,plies --stats");
}

static void no_text_of_the_file_reaches_the_source(void **state) {
    Twins twins;
    twins_open(&twins, *state,
               "local SECRET = {SECRET = 'SECRET\"); /*'} -- SECRET\n"
               "function moves(SECRET_n) ::SECRET:: to(SECRET.SECRET, [[\n#include <SECRET>]], "
               "SECRET_n) end");
    assert_ok(*state, twins_compare(&twins, &(int64_t){1}, 1));
    assert_null(strstr(((LuaRules *)twins.rules[1])->compiled->code->source.bytes, "SECRET"));
    twins_close(&twins);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(names_mean_what_they_do_in_lua),
                                       TEST(tables_that_are_made_at_the_first_call_compile),
                                       TEST(the_interpreter_does_what_the_code_cannot_do_exactly),
                                       TEST(errors_are_the_interpreters),
                                       TEST(a_late_division_by_zero_has_its_line),
                                       TEST(always_refuses_the_rest_and_names_the_line),
                                       TEST(a_function_is_not_taken_for_its_neighbour),
                                       TEST(the_code_follows_what_the_interpreter_changes),
                                       TEST(no_move_is_listed_twice),
                                       TEST(no_text_of_the_file_reaches_the_source)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
