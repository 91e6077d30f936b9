#include <zermelo_rules.h>

const char *params = "n";

void moves(const int64_t *p, int count) {
    (void)count;
    for (int64_t n = p[0], root = 1; root * root <= n; root++)
        to(n - root * root);
}
