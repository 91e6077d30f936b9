// Take a coin from either end of a row, and score it. Whoever takes a 1 moves again.
#include <zermelo_rules.h>

const char *params = "row[]";
const int scored = 1;

void moves(const int64_t *p, int count) {
    for (int end = 0; count > 0 && end < 2; end++) {
        int64_t coin = p[end ? count - 1 : 0];
        to_array(p + !end, count - 1);
        gain(coin);
        if (coin == 1)
            again();
    }
}
