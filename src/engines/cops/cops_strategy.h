/* Best play from any position, in the graph's own vertices. A time is the number of moves that the
 * cops still need, or COPS_NEVER. The table for a component, with the cops that are in it, is built
 * when it is first needed, so any call may run out of memory or time. */
#pragma once

#include "engines/cops/cops_rules.h"

enum { MOST_PLAYED_COPS = 1000 };

typedef struct CopsStrategy CopsStrategy;

/* The graph must outlive the strategy. */
zm_status cops_strategy_new(Context *context, const Graph *graph, const CopsVariant *variant,
                            uint64_t cops, CopsStrategy **out);
void cops_strategy_free(CopsStrategy *strategy);

/* The functions below use the rules' lists of moves, as each says. */
CopsRules *cops_strategy_rules(CopsStrategy *strategy);

/* With the cops to move. It is 0 where the robber is caught or may not stand. Uses no list. */
zm_status cops_strategy_time(CopsStrategy *strategy, const uint32_t *cops, uint32_t robber,
                             uint32_t *time);

/* The set of the robber's vertices whose time is COPS_NEVER, until the next call. Uses no list. */
zm_status cops_strategy_safe_vertices(CopsStrategy *strategy, const uint32_t *cops,
                                      const uint64_t **out);

/* The robber's best move, or his best placement if `robber` is COPS_NEVER, and the time after it.
 * Where he is caught or has no placement, `to` is COPS_NEVER. Uses the robber's list. */
zm_status cops_strategy_flee(CopsStrategy *strategy, const uint32_t *cops, uint32_t robber,
                             uint32_t *to, uint32_t *time);

/* The cops' best move against a free robber. If none wins, they close in. Uses both lists. */
zm_status cops_strategy_chase(CopsStrategy *strategy, const uint32_t *cops, uint32_t robber,
                              uint32_t *to);
