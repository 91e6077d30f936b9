/* Depth-first search with a memo, on a stack of its own, for games that do not repeat. */
#pragma once

#include "engines/obstacle.h"
#include "engines/search/sieve.h"
#include "store/cell.h"

typedef struct Search Search;

/* The rules and the effort must outlive it. If `keyed`, it uses any key that the rules have. */
zm_status search_new(Rules *rules, Effort *effort, Goal goal, bool keyed, Search **out);
void search_free(Search *search);

/* Empties the memo, and makes it a new search of these rules. */
void search_restart(Search *search, Rules *rules, bool keyed);

/* Lets it expand this many more positions, and then pause. Each root that is new adds a few. It
 * never pauses before this has been called, nor while it uses the sieve. */
void search_allow(Search *search, uint64_t positions);

/* The same, in place of what it had left. */
void search_allow_only(Search *search, uint64_t positions);

/* Gives the root's cell, or else 0 and an obstacle. What was learnt is kept even if it fails. After
 * OBSTACLE_ALLOWANCE it is paused, and must be resumed or abandoned before it is used again. */
zm_status search_run(Search *search, Position root, Cell *out, Obstacle *obstacle);
zm_status search_resume(Search *search, Cell *out, Obstacle *obstacle);
void search_abandon(Search *search);

/* The cell that the memo has for a key. */
Cell search_recall(const Search *search, Position key);

/* For GOAL_OUTCOME. The search ignores it until the caller calls sieve_cover. */
Sieve *search_sieve(Search *search);

/* What a search has done since it last started. */
typedef struct SearchReport {
    uint64_t positions, expanded; /* the first are those that it has solved */
    bool keyed, sieved, met_sum;  /* the last, for GOAL_NIM */
    uint32_t largest_nim;
    bool is_dense; /* whether most positions lie in the memo's box */
    double volume; /* of a box around all of its positions, or infinity */
} SearchReport;
SearchReport search_report(const Search *search);

/* From now on a root is neither sought in the memo nor put there. It is for roots that never come
 * again, which would crowd the rest out of the processor's cache. */
void search_skip_roots(Search *search);
