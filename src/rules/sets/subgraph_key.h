/* The key `subgraph`. A position is some sets of vertices, and its key tells the subgraph that they
 * induce together, with the sets that each vertex is in.
 *
 * Positions with equal keys are isomorphic, even if they lie in different graphs, on different
 * threads or in different runs. Isomorphic positions get equal keys only where that pays, so one
 * position may have several keys in its time. docs/methods/rules.md has the method. */
#pragma once

#include "rules/rules.h"
#include "rules/sets/vertex_sets.h"

typedef struct SubgraphKeys SubgraphKeys;

/* The rules and the graph must outlive it. The graph may change. */
zm_status subgraph_keys_new(Rules *rules, const SetGraph *graph, SubgraphKeys **out);
void subgraph_keys_free(SubgraphKeys *self);

/* As RulesOps.key. A position that is no list of sets is ZM_BAD_INPUT. */
zm_status subgraph_key(SubgraphKeys *self, Position *position);
