/* Integers laid along a line of pixels or characters, and the round ones that get labels. */
#pragma once

#include "forms/dyadic.h"

#include <stdbool.h>

typedef struct Extent {
    Wide low, high;
} Extent;

static inline double extent_count(Extent extent) {
    return (double)((UWide)extent.high - (UWide)extent.low) + 1;
}

/* The width of its widest integer, in decimal. */
int extent_digits(Extent extent);

/* Each integer of the extent takes an equal share of the length. */
typedef struct Ruler {
    Extent extent;
    double start, length;     /* a negative length runs backwards */
    int64_t factor;           /* if not 0, a label shows its integer times this */
    const char *const *names; /* if not NULL, the labels of 0, 1, ... */
    int exponent;             /* a label shows its integer over 2 to this power */
} Ruler;

/* Where the middle of the integer's share lies. */
double ruler_place(const Ruler *ruler, Wide value);

enum { MAX_TICKS = 64 };

typedef struct Tick {
    double place;
    char label[sizeof(FractionText)];
} Tick;

typedef struct Ticks {
    Tick ticks[MAX_TICKS];
    int count;  /* at least 1, and with room for one more */
    int widest; /* label, in characters */
} Ticks;

/* Chooses ticks that lie `gap` apart, and `gap_per_character` more for the widest label. */
void ruler_ticks(const Ruler *ruler, double gap, double gap_per_character, Ticks *out);

/* Adds a tick in the order of places, unless it would lie nearer than that to another. */
void ticks_offer(Ticks *ticks, double place, const char *label, double gap,
                 double gap_per_character);

/* Rounds towards minus infinity. The divisor is positive. */
static inline Wide floor_divide(Wide dividend, Wide divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}
