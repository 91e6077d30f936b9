#include <zermelo_rules.h>

const char *params = "i j";
const int scored = 1;

void moves(const int64_t *p, int count) {
    (void)count;
    int64_t i = p[0], j = p[1];
    if (i <= j) {
        to(i + 1, j);
        gain(i * i % 1009);
        to(i, j - 1);
        gain(j * j % 1009);
    }
}
