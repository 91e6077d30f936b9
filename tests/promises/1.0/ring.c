// On a ring of 12 places, player 1 steps 2 or 4 on, and player 2 steps 4. Landing on 0 wins, on 5
// loses, and on 7 draws. Endless play is won by player 2.
#include <zermelo_rules.h>

const char *params = "place";
const int partisan = 1, endless = wins(2);

int over(const int64_t *p, int count) {
    (void)count;
    return p[0] == 0 ? LOSS : p[0] == 5 ? WIN : p[0] == 7 ? DRAW : 0;
}

void moves(const int64_t *p, int count) {
    (void)count;
    if (turn == 1)
        to((p[0] + 2) % 12);
    to((p[0] + 4) % 12);
}
