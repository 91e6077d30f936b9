// The rules of stone-game in C, for heaps up to 1000 (Project Euler 260).
// There are three heaps, and a move takes the same positive amount from any of them. A player with
// no move loses.
// Example: x=3 y=5 z=8
#include <zermelo_rules.h>

const char *params = "x y z";

int key(int64_t *p, int count) { return sorted(p, count); }

void moves(const int64_t *p, int count) {
    (void)count;
    for (int heaps = 1; heaps <= 7; heaps++) {
        int a = heaps & 1, b = heaps >> 1 & 1, c = heaps >> 2;
        for (int64_t k = 1; p[0] >= k * a && p[1] >= k * b && p[2] >= k * c; k++)
            to(p[0] - k * a, p[1] - k * b, p[2] - k * c);
    }
}

void unmoves(const int64_t *p, int count) {
    (void)count;
    for (int heaps = 1; heaps <= 7; heaps++) {
        int a = heaps & 1, b = heaps >> 1 & 1, c = heaps >> 2;
        for (int64_t k = 1; from(p[0] + k * a, p[1] + k * b, p[2] + k * c);)
            k++;
    }
}
