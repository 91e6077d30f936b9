/* Compiled rules against the interpreter: each operator on extreme values, and seeded programs. */
#include "base/random.h"
#include "compiled/twins.h"

#include <stdlib.h>

static const int64_t extremes[] = {0,
                                   1,
                                   -1,
                                   2,
                                   3,
                                   -7,
                                   63,
                                   64,
                                   -64,
                                   INT64_MAX,
                                   INT64_MIN,
                                   (INT64_C(1) << 53) + 1,
                                   5,
                                   -63,
                                   65,
                                   INT64_MAX - 1,
                                   INT64_MIN + 1};

/* Each lists one move that tells a value from any other, but for the sign of a NaN. */
static const char tell_integer[] =
    "local function tell(v) if v == nil then to(0) elseif v == true then to(1)\n"
    "elseif v == false then to(2) else to(3, v) end end\n";
static const char tell_any[] =
    "local function tell(v) if v ~= v then to() elseif math.type(v) == 'float' then\n"
    "to(4, string.format('%a', v)) elseif type(v) == 'table' then to(5, v)\n"
    "else to(type(v), tostring(v)) end end\n";

static void operators_agree_on_extreme_values(void **state) {
    static const char *const cases[] = {"a + b",
                                        "a - b",
                                        "a * b",
                                        "a // b",
                                        "a % b",
                                        "a / b",
                                        "a ^ b",
                                        "a & b",
                                        "a | b",
                                        "a ~ b",
                                        "a << b",
                                        "a >> b",
                                        "a < b",
                                        "a <= b",
                                        "a > b",
                                        "a >= b",
                                        "a == b",
                                        "a ~= b",
                                        "-a, ~b",
                                        "math.abs(a), math.sqrt(b)",
                                        "math.min(a, b), math.max(a, b)",
                                        "math.fmod(a, b)",
                                        "math.tointeger(a), math.log(b), math.log(a, b)",
                                        "math.ult(a, b)",
                                        "count(a, b, 1)",
                                        "count(a, b, -1)",
                                        "count(a, b, 3)",
                                        "count(a, b, -0.75)",
                                        "count(0, a, b)",
                                        "count(math.mininteger, a, b)",
                                        "count(math.maxinteger, a, b)",
                                        "rounded(a), rounded(b / 4)"};
    enum { VALUES = 26 };
    Text source = text_new(*state);
    text_format(
        &source,
        "%slocal values = {0, 1, -1, 2, -7, 63, 64, -64, math.maxinteger, math.mininteger, "
        "math.maxinteger - 1, (1 << 53) + 1, -(1 << 53) - 1, 0.0, -0.0, 1.0, 2.0, -2.5, "
        "0.1, 2^53, -2^53, 2^63, -2^63, math.huge, -math.huge, 0 / 0}\n"
        "local function tell_all(...) for i = 1, select('#', ...) do tell((select(i, ...))) "
        "end end\n"
        "local function count(first, last, step) local n = 0 for i = first, last, step do "
        "tell(i) n = n + 1 if n == 4 then break end end return n end\n"
        "local function rounded(a) if a < 2^63 and a >= -2^63 then tell(math.ceil(a)) "
        "return math.floor(a) end end\n"
        "function moves(case, i, j) local a, b = values[i], values[j]\n",
        tell_any);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        text_format(&source, "if case == %zu then tell_all(%s) end\n", i, cases[i]);
    text_add(&source, "end\n");
    Twins twins;
    twins_open(&twins, *state, source.bytes);
    for (int64_t k = 0; k < (int64_t)COUNT_OF(cases) * VALUES * VALUES; k++)
        twins_compare(&twins,
                      (int64_t[]){k / VALUES / VALUES, k / VALUES % VALUES + 1, k % VALUES + 1}, 3);
    assert_true(twins.sound_calls > COUNT_OF(cases) * VALUES * VALUES * 3 / 4);
    assert_int_equal(twins.given_up, 0);
    twins_close(&twins);
    text_free(&source);
}

/* A grammar. $I is an integer, $K a small one, $N a number, $B a condition, $T a table, $S a
 * string, $M some integers, and $Z a statement. The first form of each ends the recursion. Those
 * after a NULL have floats or strings, and only some programs get them, as they change the code of
 * all. */
#define FORMS(...) ((const char *const[]){__VA_ARGS__, NULL})
static const struct {
    char letter;
    const char *const *forms;
} grammar[] = {
    {'I',
     FORMS("a", "b", "c", "a", "b", "c", "$K", "math.maxinteger", "math.mininteger", "LIMIT",
           "turn", "($I + $I)", "($I - $I)", "($I * $I)", "($I // ($I | 1))", "($I % ($I | 1))",
           "($I // $K)", "($I & $I)", "($I | $I)", "($I ~ $I)", "($I << $I)", "($I >> $I)",
           "($I << $K)", "(- $I)", "(~$I)", "math.abs($I)", "math.min($I, $I, $M)",
           "math.max($I, $I)", "($B and $I or $I)", "#$T", "(t[$K] or $I)", "(u[$I] or $I)",
           "(shared[$K] or 9)", "bump($I)", "gcd($I, $I)", "sum($M)", "(pair($I, $I))",
           "select('#', $M)", "(select($K, 1, 2, 3, 4, $M) or 0)", "(table.remove(t) or 0)",
           "point.x", "grid[1 + $I % 2][1 + $I % 2]", NULL, "math.floor($N % 1e6)", "#$S",
           "(string.byte($S, $K) or 0)", "(string.find($S, 'b') or 0)", "(2^($I % 9) | 0)")},
    {'K', FORMS("1", "2", "3", "4", "-1", "(a % 5 + 1)", "(b % 3 + 1)", "(c % 6)", NULL, "2.0")},
    {'N', FORMS("x", "$I", "$I", NULL, "x", "0.5", "1e308", "($N + $N)", "($N - $N)", "($N * $N)",
                "($N / $N)", "($N ^ $N)", "($N // 0.75)", "($N % -2.5)", "(- $N)", "math.sqrt($N)",
                "math.max($N, $N)", "math.log($N)", "math.huge")},
    {'B',
     FORMS("v", "($N < $N)", "($N <= $N)", "($N == $N)", "($I ~= $I)", "(not $B)", "($B and $B)",
           "($B or $B)", "t[$K]", "(t == $T)", "(v == nil)", "(next($T) == nil)", "odd($I)", NULL,
           "($S == $S)", "('b' .. $I <= 'b' .. $I)", "($S ~= $N)", "u[ $S ]")},
    {'T', FORMS("t", "t", "{$M}", "{$I, $I, $M}", "{}", "sorted({$M}, $I)", "copy(t)", "grid[2]",
                "table.move(t, 1, #t, 1, {})", NULL, "{string.byte($S, 1, -1)}")},
    {'S', FORMS("''", NULL, "s", "s", "'ab\\0c'", "[[*/\"]]", "($S .. $I)", "($S .. $S)",
                "($S):sub($I, $I)", "($S):sub($K)", "($S):reverse()", "table.concat($T, $S)",
                "('%3d'):format($I)")},
    {'M', FORMS("...", "$I", "$I, $M", "pair($I, $I)", "table.unpack($T)", "some($I)",
                "sorted($I, $I, $M)", "table.unpack(t, 2)", "select(-1, $I, $M)", "assert($I, $I)",
                NULL, "$I")},
    {'Z',
     FORMS("tell(a)", "a = $I", "b, c = $I, $I", "a, b = pair($I, $I)", "v = $B and $I", "x = $N",
           "tell($I)", "tell($N)", "tell(not $B)", "to($M)", "to($I, $T)", "to($T, $I, $M)",
           "to($I) plus($M) gain($I) as($I, 'n' .. $I) prefer($N)", "to() again()", "t = copy($T)",
           "t[#t + 1] = $I", "t[$K], a = $I, $I", "u[$I] = $I", "u[$K] = $B and $I or nil",
           "u.name = $I", "for i = 70 + $K * 9, $K, -1 do u[i] = $I end", "table.insert(t, $I)",
           "table.insert(t, 1, $I)", "tell(table.remove(t, 1))", "table.sort(t)",
           "table.sort(t, function(p, q) return p > q end)", "if $B then $Z $Z end",
           "if $B then $Z elseif $B then $Z else $Z end", "for i = $K, $K do b = b + i $Z end",
           "for i = a, a - 4, -2 do tell(i) if i < b then break end $Z end",
           "for i, w in ipairs(copy($T)) do c = c * 3 + i + w if i > 3 then break end $Z end",
           "for i, w in ipairs{$I, v, $M} do tell(w) end", "for k, w in pairs(u) do to(k, w) end",
           "do local n = 0 while n < 3 and $B do n = n + 1 $Z end end",
           "do local n = 0 repeat local a = $I n = n + 1 $Z until n > 2 or a > b end",
           "for i = 1, 3 do if $B then goto L# end $Z ::L#:: end",
           "do local function go(n) a = a + n if n > 0 then go(0) end end go($K) $Z end",
           "if $B and $B then return end", "assert($B or $B or $B, 'no ' .. $I)", NULL,
           "s = ($S):sub(1, 9)", "u[ $S ] = $I", "tell($S)", "tell($T)", "to($S, $N // 1 % 9)",
           "for i = 0.5, 2 do x = x + i end")}};

typedef struct Writer {
    Random random;
    Text text;
    bool has_all;
    int labels;
} Writer;

static void write_form(Writer *writer, const char *form, int depth) {
    int label = writer->labels++;
    assert(form);
    for (; *form; form++) {
        if (form[0] == 'L' && form[1] == '#') {
            text_format(&writer->text, "L%d", label);
            form++;
        } else if (*form != '$') {
            text_add_char(&writer->text, *form);
        } else {
            size_t rule = 0, count = 0;
            for (form++; grammar[rule].letter != *form;)
                rule++;
            const char *const *forms = grammar[rule].forms;
            while (forms[count])
                count++;
            while (writer->has_all && forms[count + 1])
                count++;
            const char *choice =
                forms[depth > 0 ? random_below(&writer->random, count + writer->has_all) : 0];
            write_form(writer, choice ? choice : *forms, depth - 1);
        }
    }
}

static const char helpers[] =
    "partisan, scored = true, true\n"
    "local LIMIT <const>, shared, point, grid = 40, {4, 5, [4] = 6}, {x = -3}, {{1, 2}, {3, 4}}\n"
    "local function gcd(a, b) if b == 0 then return a end return gcd(b, a % b) end\n"
    "local function sum(...) local s = 0 for _, v in ipairs{...} do s = s + v end return s end\n"
    "local function pair(a, b) return b, a + 1 end\n"
    "local function some(a) if a % 3 == 1 then return a elseif a < 0 then return 1, a end end\n"
    "local function odd(a) if a & 1 == 1 then return true end end\n"
    "function copy(t) local c = {} for i, v in ipairs(t) do c[i] = v end return c end\n";

enum { CASES = 5, STATEMENTS = 6, CALLS = 60 };

static void write_program(Writer *writer) {
    text_format(&writer->text, "%s%s", helpers, writer->has_all ? tell_any : tell_integer);
    text_add(&writer->text,
             "function moves(case, a, b, c, ...)\nlocal t, u, v, x = {...}, {}, nil, b\n"
             "local function bump(n) c = c + n return c end\n");
    text_add(&writer->text, writer->has_all ? "local s = 'ab' .. a\n" : "");
    for (int i = 0; i < CASES; i++) {
        text_format(&writer->text, "if case == %d then\n", i);
        for (int k = 0; k < STATEMENTS; k++)
            write_form(writer, "$Z;\n", 4);
        text_add(&writer->text, "end\n");
    }
    write_form(writer,
               "to(a, b, c) tell(x) tell(v) for i = 0, 9 do tell(t[i]) end end\n"
               "function over(case, a, b, c) return a == 5 and (b < 0 and wins(turn) or c > 0 and "
               "DRAW) end\n"
               "function key(case, a, ...) if a > 0 then return a % 3, {...} end return ... end\n",
               0);
}

/* ZERMELO_PROGRAMS asks for a longer run. */
static void random_programs_agree(void **state) {
    const char *asked = getenv("ZERMELO_PROGRAMS");
    uint64_t programs = asked ? strtoull(asked, NULL, 10) : 6, sound_calls = 0, given_up = 0;
    for (uint64_t seed = 0; seed < programs; seed++) {
        Writer writer = {{seed}, text_new(*state), .has_all = seed % 2};
        write_program(&writer);
        Twins twins;
        twins_open(&twins, *state, writer.text.bytes);
        for (int call = 0; call < CASES * CALLS; call++) {
            int64_t items[8] = {call % CASES};
            for (size_t i = 1; i < COUNT_OF(items); i++)
                items[i] = extremes[random_below(&writer.random, COUNT_OF(extremes))];
            twins_compare(&twins, items, 4 + (uint32_t)random_below(&writer.random, 5));
        }
        sound_calls += twins.sound_calls;
        given_up += twins.given_up;
        twins_close(&twins);
        text_free(&writer.text);
    }
    print_message("%llu calls had no error, and the code gave up on %llu of them\n",
                  (unsigned long long)sound_calls, (unsigned long long)given_up);
    assert_true(sound_calls > programs * CASES * CALLS / 2);
    assert_true(given_up < sound_calls / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(operators_agree_on_extreme_values),
                                       TEST(random_programs_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
