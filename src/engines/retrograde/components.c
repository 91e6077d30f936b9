/* Tarjan's algorithm, on a stack of its own. It follows the moves backwards, so it finishes a
 * component before any that its moves lead to, and fills the queue from the far end:
 *
 *     queue:  | nodes that wait for their component | ... | finished components |
 *
 * A waiting node's number is FIRST_NUMBER plus its place in the queue. A component's number is
 * that of its first place, with the bit FINISHED. */
#include "engines/retrograde/components.h"

#include "base/cleanup.h"

enum { FIRST_NUMBER = 2, FINISHED = 1 << 30 };

typedef struct Visit {
    size_t edge; /* the next to follow */
    uint32_t node;
    uint32_t low; /* the least number of a waiting node that it has reached */
} Visit;

typedef struct ComponentWalk {
    GameGraph *graph;
    uint32_t *numbers;
    Visit *visits;
    size_t depth, room;
    size_t waiting, finished; /* where those parts of the queue end and start */
} ComponentWalk;

static zm_status enter(ComponentWalk *walk, uint32_t node) {
    GameGraph *graph = walk->graph;
    TRY(memory_grow(graph->context, &walk->visits, &walk->room, walk->depth + 1, sizeof(Visit)));
    walk->numbers[node] = FIRST_NUMBER + (uint32_t)walk->waiting;
    walk->visits[walk->depth++] = (Visit){graph->first_source[node], node, walk->numbers[node]};
    graph->queue[walk->waiting++] = node;
    return node % 4096 ? ZM_OK : context_poll(graph->context);
}

static void reach(ComponentWalk *walk, uint32_t number) {
    Visit *visit = &walk->visits[walk->depth - 1];
    if (number != LEFT_OUT && number < visit->low)
        visit->low = number;
}

static void leave(ComponentWalk *walk) {
    Visit visit = walk->visits[--walk->depth];
    if (visit.low < walk->numbers[visit.node]) {
        reach(walk, visit.low);
        return;
    }
    size_t size = walk->waiting - (visit.low - FIRST_NUMBER);
    uint32_t *queue = walk->graph->queue, number = FINISHED | (uint32_t)(walk->finished - size);
    for (; size > 0; size--) {
        uint32_t node = queue[--walk->waiting];
        walk->numbers[node] = number;
        queue[--walk->finished] = node;
    }
}

static zm_status walk_from(ComponentWalk *walk, uint32_t root) {
    const GameGraph *graph = walk->graph;
    TRY(enter(walk, root));
    while (walk->depth) {
        Visit *visit = &walk->visits[walk->depth - 1];
        if (visit->edge == graph->first_source[visit->node + 1]) {
            leave(walk);
            continue;
        }
        uint32_t source = graph->sources[visit->edge++] / 2;
        if (walk->numbers[source] == UNNUMBERED)
            TRY(enter(walk, source));
        else
            reach(walk, walk->numbers[source]);
    }
    return ZM_OK;
}

static void free_walk(ComponentWalk *walk) { memory_free(walk->graph->context, walk->visits); }

zm_status components_find(GameGraph *graph, uint32_t *components, size_t *count) {
    *count = 0;
    for (size_t node = 0; node < graph->count; node++)
        *count += components[node] == UNNUMBERED;
    CLEANUP(free_walk) ComponentWalk walk = {.graph = graph, .finished = *count};
    walk.numbers = components;
    for (uint32_t node = 0; node < graph->count; node++)
        if (components[node] == UNNUMBERED)
            TRY(walk_from(&walk, node));
    return ZM_OK;
}
