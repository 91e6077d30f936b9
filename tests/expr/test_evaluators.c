/* The native evaluator against Lua's, and the 64-bit operations that both use against
 * GMP's. */
#include "base/random.h"
#include "expr/lua_evaluator.h"
#include "expr/native.h"
#include "expr/real.h"
#include "support/support.h"

#define PICK(random, array) ((array)[random_below(random, COUNT_OF(array))])

static int64_t random_number(Random *random) {
    static const int64_t edges[] = {INT64_MIN,
                                    INT64_MIN + 1,
                                    INT64_MAX,
                                    INT64_C(1) << 62,
                                    3037000499,
                                    3037000500,
                                    62,
                                    63,
                                    64,
                                    INT64_C(3037000499) * 3037000499,
                                    7540113804746346429};
    switch (random_below(random, 8)) {
    case 0:
        return PICK(random, edges);
    case 1:
        return (int64_t)random_next(random) >> random_below(random, 64);
    default:
        return (int64_t)random_below(random, 16) - 4;
    }
}

/* In a pattern N is a number, T a truth and C a constant. The first few of each have neither. */
static void write_random(Text *out, Random *random, char kind, int depth) {
    static const char *const numbers[] = {"a",
                                          "b",
                                          "a",
                                          "b",
                                          "C",
                                          "#list",
                                          "xor(list)",
                                          "gcd(list)",
                                          "(maybe or C)",
                                          "maybe",
                                          "(N + N)",
                                          "(N - N)",
                                          "N * N",
                                          "(N / N)",
                                          "(N // N)",
                                          "(N % N)",
                                          "(N & N)",
                                          "(N | N)",
                                          "(N ~ N)",
                                          "(N << N % 70)",
                                          "(N >> N % 70)",
                                          "(- N)",
                                          "(~N)",
                                          "2^(N % 70)",
                                          "pow(N, N % 5)",
                                          "xor(N, N, N)",
                                          "gcd(N, N)",
                                          "min(N, list)",
                                          "max(N, N)",
                                          "sum(list, N)",
                                          "abs(N)",
                                          "isqrt(N)",
                                          "popcount(N)",
                                          "math.floor(N / N)",
                                          "math.ceil(N)",
                                          "math.sqrt(N)",
                                          "list[N % 4]",
                                          "(T and N or N)",
                                          "(T and T and N or T and N or N)",
                                          "({C, C, -C})[N % 5]",
                                          "(({[C]=C, [C]=C})[N] or N)",
                                          "({[1]=C, [0]=C})[N % 3]"};
    static const char *const truths[] = {
        "true",           "false",    "(word == 'ab')", "('a' ~= word)", "(maybe == nil)",
        "(a < b)",        "(N == N)", "(N ~= N)",       "(N < N)",       "(N <= N)",
        "(N > N)",        "(N >= N)", "(not T)",        "(T and T)",     "(T or T)",
        "(T or T and T)", "(T == T)", "issquare(N)",    "isfibonacci(N)"};
    enum { NUMBER_LEAVES = 10, TRUTH_LEAVES = 6 };
    const char *pattern =
        kind == 'N' ? numbers[random_below(random, depth ? COUNT_OF(numbers) : NUMBER_LEAVES)]
                    : truths[random_below(random, depth ? COUNT_OF(truths) : TRUTH_LEAVES)];
    for (; *pattern; pattern++) {
        if (*pattern == 'C')
            text_add_number(out, random_below(random, 6));
        else if (*pattern == 'N' || *pattern == 'T')
            write_random(out, random, *pattern, depth - 1);
        else
            text_add_char(out, *pattern);
    }
}

static size_t compare_on_rows(const Tree *tree, const Native *native, Random *random) {
    static const char *const words[] = {"", "a", "ab", "abc"};
    LuaEvaluator *evaluator;
    size_t compared = 0;
    assert_ok(tree->context, lua_evaluator_new(tree, &evaluator));
    for (int row = 0; row < 20; row++) {
        Value items[3], slow;
        for (size_t i = 0; i < COUNT_OF(items); i++)
            items[i] = value_integer(random_number(random));
        Value values[5] = {value_integer(random_number(random))};
        values[1] = value_integer(random_number(random));
        values[2] = random_below(random, 4) ? value_integer(random_number(random)) : value_none();
        values[3] = value_text(PICK(random, words));
        values[4] = value_list(items, random_below(random, 4));
        int64_t fast;
        if (!native_run(native, values, &fast))
            continue;
        if (lua_evaluator_run(evaluator, values, &slow) != ZM_OK)
            fail_msg("%s is %ld, or else: %s", tree->source, (long)fast,
                     tree->context->error.message);
        if (slow.kind != native->kind || slow.number != fast)
            fail_msg("%s is %ld, or else %s", tree->source, (long)fast,
                     wide_text(slow.number).text);
        compared++;
    }
    lua_evaluator_free(evaluator);
    return compared;
}

static void evaluators_agree(void **state) {
    enum { EXPRESSIONS = 3000 };
    static const char *const names[] = {"a", "b", "maybe", "word", "list"};
    Context *context = *state;
    Random random = {5};
    Text source = text_new(context);
    size_t compared = 0;
    for (int i = 0; i < EXPRESSIONS; i++) {
        text_cut(&source, 0);
        write_random(&source, &random, i % 2 ? 'N' : 'T', 1 + i % 3);
        Tree tree = {context, "test", source.bytes, names, COUNT_OF(names), NULL, NULL, NULL};
        Native native = {0};
        assert_ok(context, tree_parse(&tree));
        assert_ok(context, native_compile(&native, &tree));
        if (native.kind != VALUE_NONE)
            compared += compare_on_rows(&tree, &native, &random);
        native_free(&native, context);
        tree_free(&tree);
    }
    text_free(&source);
    assert_true(compared > 10 * (size_t)EXPRESSIONS);
}

static void small_operations_agree_with_gmp(void **state) {
    (void)state;
    Random random = {6};
    Real a, b;
    real_init(&a);
    real_init(&b);
    for (Operation op = 0; op < OP_TOTAL; op++) {
        int compared = 0;
        for (int i = 0; i < 4000; i++) {
            int64_t left = random_number(&random), right = random_number(&random), fast;
            if (!small_apply(op, left, right, &fast))
                continue;
            Wide slow;
            real_set_wide(&a, left);
            real_set_wide(&b, right);
            if (real_apply(op, &a, &b) != REAL_OK || !real_to_wide(&a, 63, &slow) || slow != fast)
                fail_msg("operation %d of %ld and %ld is not %ld", op, (long)left, (long)right,
                         (long)fast);
            compared++;
        }
        assert_true(compared > 400);
    }
    real_clear(&a);
    real_clear(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(evaluators_agree),
                                       TEST(small_operations_agree_with_gmp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
