#include <zermelo_rules.h>

const char *params = "x y";

void moves(const int64_t *p, int count) {
    (void)count;
    int64_t x = p[0], y = p[1];
    for (int64_t left = 0; left < x; left++)
        to(left, y);
    for (int64_t left = 0; left < y; left++)
        to(x, left);
    for (int64_t take = 1; take <= x && take <= y; take++)
        to(x - take, y - take);
}
