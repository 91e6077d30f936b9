/* Expressions. Each is also asked in a form that leaves the native evaluator for Lua. */
#include "fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run_expressions(char *bytes, size_t size) {
    static const char *const questions[] = {
        "count paper-strip n=0..9,4611686018427387904,9223372036854775807 --sum",
        "count catch-me n=1,3 m=4 a=0..2 b=2 --where", "table 0.77 heaps=3,4,5 --where",
        "check grundy n=0..9 --field nim --claim"};
    const char *question = questions[take_choice(&bytes, &size, COUNT_OF(questions))];
    Response first = pose(question, bytes, NULL, 0);
    if (first.status != ZM_OK || strstr(bytes, "random") || strstr(bytes, "tostring") ||
        strstr(bytes, "format"))
        return;
    char *answer = strdup(first.answer), *wrapped;
    if (!answer || asprintf(&wrapped, "({(%s\n)})[1]", bytes) < 0)
        abort();
    Response second = pose(question, wrapped, NULL, 0);
    insist(second.status == ZM_BAD_INPUT || second.status == ZM_LIMIT ||
               !strcmp(answer, second.answer) || strstr(question, "check"),
           "the answer is %s, and through Lua %s", answer, second.answer);
    free(answer);
    free(wrapped);
}

const Target target_expressions = {
    .name = "expressions",
    .run = run_expressions,
    .seeds = (const char *const[]){
        "an * n - 3 * nim // 2 % 7", "axor(n, nim, 5) + gcd(n, 6) + isqrt(n) + popcount(n)",
        "amin(n, 3) + max(-n, 2, nim) * abs(1 - n) + 2^70", "a(n >> 1 | 1 << 3) & ~nim ~ 0xff",
        "amath.floor(n / 3 + 1.5e0) + math.ceil(math.sqrt(n))", "an > 3 and 1 or -1",
        "bwinner == 'first' && !(a != b) || name == \"Alex\"", "bnot (n / m <= 0.75) -- remark",
        "b(function(x) local s = 0 for i = 1, x do s = s + i end return s end)(n) > 2",
        "bstring.find(name .. [[x]], '^%u.-x$') ~= nil and ({[1] = true, k = 2})[a] == true",
        "c#heaps == 3 and heaps[1] < heaps[2] and xor(table.unpack(heaps)) > 0", "dn % 3", NULL}};
