/* The rounds of the grid search, for callers that keep what each round finds. */
#pragma once

#include "engines/grid/grid_layout.h"

/* Is told, on any thread but on one at a time for each board, that in this round the runner's
 * safe cells against one chaser's cell shrank: to `safe` with the chaser to move, and to `escapes`
 * with the runner to move. The bits of `escapes` that are not cells are arbitrary. */
typedef void GridRecorder(void *user, size_t board, int64_t round, const uint64_t *safe,
                          const uint64_t *escapes);

/* Refuses a search that would not fit beside `extra` bytes of its caller's. */
zm_status grid_search_require(Context *context, const Grid *grid, double extra);

/* With a recorder, the search goes on until every position is settled. */
zm_status grid_search(Context *context, const Layout *layout, GridRecorder *record, void *user,
                      GridResult *out);
