/* The rules of cops and robber for single positions, in the graph's own vertices. */
#pragma once

#include "engines/cops/cops_board.h"
#include "engines/cops/cops_solver.h"

typedef struct CopsRules {
    CopsBoard board;
    CopsVariant variant;
    uint32_t cops;

    uint32_t target;                       /* the vertex that `distance` leads to, or COPS_NEVER */
    uint32_t *distance, *near, near_count; /* `near` lists the vertices that have a distance */
    uint32_t *walk, *walked;               /* the ends of the robber's moves, and their lengths */
    uint32_t *moved, *choice;              /* the cops' move that is being listed */
    uint32_t *ball;                        /* scratch, for each vertex */
    bool *tried;                           /* and for each cop */
} CopsRules;

zm_status cops_rules_init(Arena *arena, const Graph *graph, const CopsVariant *variant,
                          uint32_t cops, CopsRules *out);

bool cops_hold(const CopsRules *rules, const uint32_t *cops, uint32_t vertex);
bool cops_have_caught(CopsRules *rules, const uint32_t *cops, uint32_t robber);

/* The arcs from a cop to the robber, or COPS_NEVER. */
uint32_t cops_distance(CopsRules *rules, uint32_t cop, uint32_t robber);

/* Whether one cop may go from one vertex to the other, or stay if they are the same. */
bool cops_may_step(CopsRules *rules, uint32_t from, uint32_t to, uint32_t robber);

/* Whether the cops can get to the vertices `to`, in some order of them. If they can, `to` is put in
 * the order of `from`. */
bool cops_may_move(CopsRules *rules, const uint32_t *from, uint32_t *to, uint32_t robber);

/* The placements are the ascending lists of the cops' vertices, and the first is all 0. This goes
 * to the next one, if there is one. */
bool cops_next_placement(const CopsRules *rules, uint32_t *cops);

/* Sets rules->moved to the cops' first move, and to each next one while there is one. Only the cops
 * that `varies` marks try all their steps, or all cops if it is NULL. */
void cops_first_move(CopsRules *rules, const uint32_t *from, uint32_t robber);
bool cops_next_move(CopsRules *rules, const uint32_t *from, uint32_t robber, const bool *varies);

/* Lists in rules->walk where a free robber may move, or where he may start if he is on COPS_NEVER,
 * and returns how many vertices there are. */
uint32_t cops_robber_moves(CopsRules *rules, const uint32_t *cops, uint32_t robber);
