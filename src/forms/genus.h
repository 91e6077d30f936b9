/* The genus of an impartial game G, as in Winning Ways: its nim value, and the misère nim values of
 * G, of G + *2, of G + *2 + *2 and so on. Those end by alternating, so the last two stand for the
 * rest. */
#pragma once

#include "base/text.h"
#include "store/key_table.h"

/* It starts as zeros, and memory_free frees `values`. */
typedef struct Genus {
    uint32_t *values; /* the nim value, and then two misère nim values at least */
    size_t count, room;
} Genus;

zm_status genus_add(Context *context, Genus *genus, uint32_t value);

/* Drops the values that the alternation implies. */
void genus_shorten(Genus *genus);

/* As "4^146", or as "6^(1,9,10,8)" if a value has two digits. */
void genus_write(const Genus *genus, Text *out);

/* Holds each genus once. It starts as zeros, and the table's context. */
typedef struct Genera {
    KeyTable table;
    Genus latest;
    bool *seen; /* for a mex */
    size_t seen_room;
} Genera;
void genera_free(Genera *genera);

/* Twice a genus's handle. 1 more adds a star to the game, which changes each value by xor 1. */
typedef uint64_t GenusCode;

/* The genus of a game whose options have these. */
zm_status genera_combine(Genera *genera, const GenusCode *options, size_t count, GenusCode *out);
zm_status genera_read(const Genera *genera, GenusCode code, Genus *out);
