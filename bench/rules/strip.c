#include <zermelo_rules.h>

const char *params = "n";

void moves(const int64_t *p, int count) {
    (void)count;
    for (int64_t n = p[0], left = 0; left <= n - 2; left++) {
        to(left);
        plus(n - 2 - left);
    }
}
