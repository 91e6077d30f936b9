/* Cops and robber straight from the rules, sharing nothing with the engine: the cops are an ordered
 * tuple, each position has a number, and sweeps go on until no number falls. */
#pragma once

#include "engines/cops/cops_solver.h"

enum { PLAIN_NEVER = 1 << 30, PLAIN_MOST_COPS = 8 };

typedef struct PlainCops {
    CopsVariant variant;
    uint32_t n, k;
    uint32_t capture; /* from the best start */
    size_t tuples;
    uint32_t *distance;      /* [from * n + to] */
    uint32_t *near, *degree; /* [v * n ..]: v and its neighbours */
    uint32_t *time;          /* the cops' moves left, with the cops to move */
    uint32_t *reply;         /* the same, with the robber to move */
} PlainCops;

PlainCops plain_cops_solve(const Graph *graph, const CopsVariant *variant, uint32_t k);
void plain_cops_free(PlainCops *plain);

/* The cops' moves left when they are to move, and when the robber has yet to be placed. */
uint32_t plain_cops_time(const PlainCops *plain, const uint32_t *cops, uint32_t robber);
uint32_t plain_cops_start_time(const PlainCops *plain, const uint32_t *cops);
