/* The notation of values. What is printed must read back as itself. */
#include "fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static void run_notation(char *bytes, size_t size) {
    static const char question[] = "value --fields value,temperature,birthday --json --";
    (void)size;
    Response first = pose(question, bytes, NULL, 0);
    if (first.status != ZM_OK)
        return;
    char *answer = strdup(first.answer), *value = strdup(first.answer + strlen("{\"value\":\""));
    if (!answer || !value)
        abort();
    value[strcspn(value, "\"")] = '\0';
    Response second = pose(question, value, NULL, 0);
    insist(second.status == ZM_LIMIT || !strcmp(answer, second.answer),
           "the answer is %s, and its value reads back as %s", answer, second.answer);
    free(answer);
    free(value);
}

const Target target_notation = {
    .name = "notation",
    .run = run_notation,
    .seeds = (const char *const[]){"{3||2*|1*} + ^^*2 - 3/4v[3]*",
                                   "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}",
                                   "cool({2|-1}, 1/2) + heat(^<2>, *) +- 1", "3 * (v3 - {0,*|})",
                                   "domineering(rows=2, columns=3) - 0.77(heaps=2,3)", NULL}};
