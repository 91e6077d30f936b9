/* Heap games straight from their definition, sharing nothing with the solver. */
#pragma once

#include "base/random.h"

#include <stdbool.h>

enum { PLAIN_DIGITS = 6, PLAIN_HEAPS = 700 };

typedef struct PlainHeap {
    char name[32];
    int digits[PLAIN_DIGITS + 1];
    bool unequal;
    unsigned values[PLAIN_HEAPS + 1];
} PlainHeap;

/* For "paper-strip", "grundy", a code such as "0.77", or "subtract:" and steps of one digit. */
void plain_heap(const char *name, PlainHeap *out);
void plain_heap_at_random(Random *random, PlainHeap *out);

/* Whether one move turns the heap into these two, of which either may be empty. */
bool plain_heap_allows(const PlainHeap *game, int heap, int left, int right);
