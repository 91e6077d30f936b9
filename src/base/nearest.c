#include "base/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 48 };

static bool same(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Insertions, deletions, replacements and swaps of neighbours, whatever the case. */
static size_t edits(const char *a, size_t rows, const char *b, size_t columns) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = least(cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]),
                             least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

void nearest_offer(Nearest *nearest, const char *name) {
    size_t typed = strlen(nearest->word), length = strlen(name);
    if (typed > LONGEST || length > LONGEST)
        return;
    size_t distance = edits(nearest->word, typed, name, length);
    size_t allowed = ((typed > length ? typed : length) + 1) / 3;
    if (typed >= 3 && length >= 3 && !strncasecmp(nearest->word, name, least(typed, length)))
        distance = least(distance, allowed);
    if (distance <= allowed && (!nearest->name || distance < nearest->distance)) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
