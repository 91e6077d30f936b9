/* Both sides lay dominoes on a board of 5 x 5, whose covered cells are bits. */
#include <zermelo_rules.h>

const char *params = "covered";

void moves(const int64_t *p, int count) {
    (void)count;
    int64_t covered = p[0];
    for (int cell = 0; cell < 25; cell++) {
        if (cell % 5 < 4 && !(covered & 3 << cell))
            to(covered | 3 << cell);
        if (cell < 20 && !(covered & 33 << cell))
            to(covered | 33 << cell);
    }
}
