/* Facts about a component that spare a search. The caller knows for which variants each is sound.
 * Scratch memory stays in the arena, for the caller to release. */
#pragma once

#include "engines/cops/cops_board.h"

/* What is left of an undirected board once no corner can be removed. */
zm_status cops_core(Arena *arena, const CopsBoard *board, CopsBoard *out);

/* Finds, greedily, vertices from which every other is one arc away. `chosen` may be NULL. */
zm_status cops_dominate(Arena *arena, const CopsBoard *board, uint32_t *count, uint32_t *chosen);

/* The most vertices that lie within `radius` arcs of one. */
zm_status cops_largest_ball(Arena *arena, const CopsBoard *board, uint32_t radius, uint32_t *out);

/* The rest are for components, as cops_component numbers them. */
bool cops_is_tree(const CopsBoard *board);

/* The fewest vertices of a tree that have every vertex within `radius`. `centres` may be NULL. */
zm_status cops_tree_cover(Arena *arena, const CopsBoard *tree, uint32_t radius, uint32_t *count,
                          uint32_t *centres);

/* The least radius with which `count` centres cover a tree, and those centres. */
zm_status cops_tree_radius(Arena *arena, const CopsBoard *tree, uint32_t count, uint32_t *radius,
                           uint32_t *centres);
