#include "plain_heap_game.h"

#include <stdio.h>
#include <string.h>

bool plain_heap_allows(const PlainHeap *game, int heap, int left, int right) {
    int taken = heap - left - right;
    return taken >= 0 && taken <= PLAIN_DIGITS && !(game->unequal && left == right) &&
           game->digits[taken] >> ((left > 0) + (right > 0)) & 1;
}

static void find_values(PlainHeap *game) {
    for (int heap = 0; heap <= PLAIN_HEAPS; heap++) {
        bool seen[1024] = {false};
        for (int rest = heap; rest >= 0 && rest >= heap - PLAIN_DIGITS; rest--)
            for (int left = 0; left <= rest / 2; left++)
                if (plain_heap_allows(game, heap, left, rest - left))
                    seen[game->values[left] ^ game->values[rest - left]] = true;
        while (seen[game->values[heap]])
            game->values[heap]++;
    }
}

void plain_heap(const char *name, PlainHeap *out) {
    *out = (PlainHeap){.unequal = !strcmp(name, "grundy")};
    snprintf(out->name, sizeof out->name, "%s", name);
    const char *code = out->unequal ? "4." : !strcmp(name, "paper-strip") ? "0.07" : name;
    if (*code == 's') {
        for (const char *mark = strchr(code, ':'); *mark; mark += 2)
            out->digits[mark[1] - '0'] = 3;
    } else {
        out->digits[0] = code[0] - '0';
        for (int i = 1; code[i + 1]; i++)
            out->digits[i] = code[i + 1] - '0';
    }
    find_values(out);
}

void plain_heap_at_random(Random *random, PlainHeap *out) {
    char code[8] = "0.";
    if (!random_below(random, 6))
        code[0] = '4';
    for (size_t i = 1 + (size_t)random_below(random, 4); i; i--)
        code[1 + i] = (char)('0' + random_below(random, 8));
    plain_heap(code, out);
}
