/* The native evaluator against Lua's, and the 64-bit operations that both use against
 * GMP's. */
#include "base/big.h"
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

/* In a pattern N is a number, T a truth, L a list, S text and C a constant. The first few of each
 * have only constants. */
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
                                          "({[1]=C, [0]=C})[N % 3]",
                                          "#(L)",
                                          "#S",
                                          "(L)[N % 4]",
                                          "sum(L)",
                                          "xor(L)",
                                          "gcd(L)",
                                          "min(L)",
                                          "max(0, L)",
                                          "min(L, N, L)",
                                          "mex(L)",
                                          "find(L, C)",
                                          "find(S, 'b')",
                                          "inversions(L)",
                                          "inversions(S)",
                                          "count(L, N)",
                                          "count(S, 'a')",
                                          "leading(L, C)",
                                          "leading(S, 'b')",
                                          "sum(N)",
                                          "count(S, C)",
                                          "count(L, '1')",
                                          "sum(S)"};
    static const char *const lists[] = {"list",
                                        "few",
                                        "few",
                                        "degrees(edges)",
                                        "sorted(L)",
                                        "unique(L)",
                                        "reverse(L)",
                                        "slice(L, N)",
                                        "slice(L, N, N)",
                                        "slice(L, C, -C, N)",
                                        "gaps(L)",
                                        "runs(L)",
                                        "runs(L, C)",
                                        "runs(S)",
                                        "runs(S, 'a')",
                                        "digits(N)",
                                        "digits(N, N)",
                                        "factors(N % 10^12)",
                                        "(L % N)",
                                        "(N - L)",
                                        "(L * L)",
                                        "(L // C)",
                                        "(L / C)",
                                        "(- L)",
                                        "abs(L)",
                                        "pow(L, C)",
                                        "N",
                                        "S"};
    static const char *const texts[] = {
        "word",      "word",       "'ba'",        "sorted(S)",
        "unique(S)", "reverse(S)", "slice(S, N)", "slice(S, C, -C, C)"};
    static const char *const truths[] = {
        "true",           "false",    "(word == 'ab')",   "('a' ~= word)",  "(maybe == nil)",
        "(a < b)",        "(N == N)", "(N ~= N)",         "(N < N)",        "(N <= N)",
        "(N > N)",        "(N >= N)", "(not T)",          "(T and T)",      "(T or T)",
        "(T or T and T)", "(T == T)", "issquare(N)",      "isfibonacci(N)", "isprime(N)",
        "(L == L)",       "(S ~= S)", "(S == reverse(S))"};
    enum { NUMBER_LEAVES = 10, TRUTH_LEAVES = 6, LIST_LEAVES = 4, TEXT_LEAVES = 3 };
    const char *pattern =
        kind == 'N'   ? numbers[random_below(random, depth ? COUNT_OF(numbers) : NUMBER_LEAVES)]
        : kind == 'L' ? lists[random_below(random, depth ? COUNT_OF(lists) : LIST_LEAVES)]
        : kind == 'S' ? texts[random_below(random, depth ? COUNT_OF(texts) : TEXT_LEAVES)]
                      : truths[random_below(random, depth ? COUNT_OF(truths) : TRUTH_LEAVES)];
    for (; *pattern; pattern++) {
        if (*pattern == 'C')
            text_add_number(out, random_below(random, 6));
        else if (is_one_of(*pattern, "NTLS"))
            write_random(out, random, *pattern, depth - 1);
        else
            text_add_char(out, *pattern);
    }
}

static size_t compare_on_rows(const Tree *tree, const Native *native, Random *random) {
    static const char *const words[] = {"", "a", "ab", "abc", "aabaa", "bba", "12"};
    LuaEvaluator *evaluator;
    size_t compared = 0;
    assert_ok(tree->context, lua_evaluator_new(tree, &evaluator));
    for (int row = 0; row < 20; row++) {
        Value items[3], few[30], edges[4], slow;
        for (size_t i = 0; i < COUNT_OF(items); i++)
            items[i] = value_integer(random_number(random));
        for (size_t i = 0; i < COUNT_OF(few); i++)
            few[i] = value_integer(random_below(random, 4));
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            edges[i] = value_list(&few[3 * i], 2 + (size_t)random_below(random, 2));
        Value values[7] = {value_integer(random_number(random))};
        values[1] = value_integer(random_number(random));
        values[2] = random_below(random, 4) ? value_integer(random_number(random)) : value_none();
        values[3] = value_text(PICK(random, words));
        values[4] = value_list(items, (size_t)random_below(random, 4));
        values[5] = value_list(few, (size_t)random_below(random, row ? 7 : COUNT_OF(few)));
        values[6] = value_list(edges, (size_t)random_below(random, 5));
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
    enum { EXPRESSIONS = 5000 };
    static const char *const names[] = {"a", "b", "maybe", "word", "list", "few", "edges"};
    Context *context = *state;
    Random random = {5};
    Text source = text_new(context);
    size_t compared = 0;
    for (int i = 0; i < EXPRESSIONS; i++) {
        text_cut(&source, 0);
        write_random(&source, &random, i % 2 ? 'N' : 'T', 1 + i % 3);
        Tree tree = {context, "test", source.bytes, names, COUNT_OF(names), .used = NULL};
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

static void factors_are_primes_that_give_the_number(void **state) {
    (void)state;
    /* Strong pseudoprimes, a cube, and a product of two large primes. */
    static const int64_t hard[] = {3215031751, 3825123056546413051, 41 * 41 * 41,
                                   INT64_C(2147483647) * 4294967291};
    Random random = {7};
    for (size_t i = 0; i < 3000; i++) {
        int64_t number = i < COUNT_OF(hard) ? hard[i]
                         : i < 2500         ? (int64_t)i - 3
                                            : (int64_t)(random_next(&random) >> (2 + i % 40)) + 1;
        int64_t primes[MOST_PRIME_FACTORS], product = 1;
        size_t count = small_factors(number, primes);
        for (size_t j = 0; j < count; j++) {
            assert_true(mpz_probab_prime_p(big_of(primes[j]), 24));
            assert_true(!j || primes[j - 1] <= primes[j]);
            product *= primes[j];
        }
        assert_int_equal(product, number);
        assert_int_equal(small_is_prime(number), count == 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(evaluators_agree),
                                       TEST(factors_are_primes_that_give_the_number),
                                       TEST(small_operations_agree_with_gmp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
