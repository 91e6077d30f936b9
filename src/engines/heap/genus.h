/* The genus of a sum G, as in Winning Ways: its nim value, and the misère nim values of G, of
 * G + *2, of G + *2 + *2 and so on. Those end by alternating, so the last two stand for the rest.
 */
#pragma once

#include "engines/heap/misere.h"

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

/* Finds a genus from those of all the positions that can follow. */
typedef struct GenusSearch GenusSearch;

/* It takes its substitutes for heaps from `misere`, which must outlive it. */
zm_status genus_search_new(Misere *misere, GenusSearch **out);
void genus_search_free(GenusSearch *search);

/* They work in turns, as misere_begin and misere_resume do. `out` is empty after a pause. */
zm_status genus_search_begin(GenusSearch *search, const uint64_t *heaps, size_t count, Genus *out);
zm_status genus_search_resume(GenusSearch *search, Genus *out);

/* How many positions it has met. */
uint64_t genus_search_positions(const GenusSearch *search);
