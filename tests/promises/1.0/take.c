// Take 1, 2 or 3 tokens from a heap. A player with no move loses.
#include <zermelo_rules.h>

const char *params = "n";

void moves(const int64_t *p, int count) {
    (void)count;
    for (int64_t take = 1; take <= 3 && take <= p[0]; take++)
        to(p[0] - take);
}

void unmoves(const int64_t *p, int count) {
    for (int64_t before = p[0] + 1; before <= p[0] + 3; before++)
        from_array(&before, count);
}
