/* The genus of a sum of heaps. */
#pragma once

#include "engines/heap/misere.h"
#include "forms/genus.h"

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
