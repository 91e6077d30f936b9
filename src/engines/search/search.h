/* Depth-first search with a memo, on a stack of its own, for games that do not repeat. */
#pragma once

#include "engines/search/sieve.h"
#include "store/cell.h"

/* What keeps a search from a value. */
typedef enum Obstacle {
    OBSTACLE_NONE,
    OBSTACLE_SHORTCUT, /* a key repeated, or the sieve met `again`: try without them */
    OBSTACLE_CYCLE,
    OBSTACLE_SUM,   /* a move has parts, and the goal is not GOAL_NIM */
    OBSTACLE_NO_NIM /* xor does not hold */
} Obstacle;

typedef struct Search Search;

/* The rules and the effort must outlive it. If `keyed`, it uses any key that the rules have. */
zm_status search_new(Rules *rules, Effort *effort, Goal goal, bool keyed, Search **out);
void search_free(Search *search);

/* Empties the memo, and makes it a new search of these rules. */
void search_restart(Search *search, Rules *rules, bool keyed);

/* Gives the root's cell, or else 0 and an obstacle. What was learnt is kept even if it fails. */
zm_status search_run(Search *search, Position root, Cell *out, Obstacle *obstacle);

/* The cell that the memo has for a key. */
Cell search_recall(const Search *search, Position key);

/* For GOAL_OUTCOME. The search ignores it until the caller calls sieve_cover. */
Sieve *search_sieve(Search *search);

/* What a search has done since it last started. */
typedef struct SearchReport {
    uint64_t positions;
    bool keyed, sieved, met_sum; /* the last, for GOAL_NIM */
} SearchReport;
SearchReport search_report(const Search *search);
