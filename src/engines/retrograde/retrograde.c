/* Lists the positions that are new, turns their moves around, and works back from the ends.
 *
 * While it runs, a new position's cell is (node + 1) * 4: an outcome without a result. A position
 * that was solved before becomes a leaf with its old rank, so leaves enter in the order of their
 * ranks, between the nodes of the queue.
 *
 * Wins and losses spread first. If endless play is a draw, all else is one. If it is one side's
 * win, draws spread next, to where the other side can force them, and all else is that win. */
#include "engines/retrograde/retrograde.h"

enum { MAX_NODES = (1 << 30) - 2 };

typedef struct GameNode {
    uint32_t cell;      /* an outcome, or 0 */
    uint32_t undecided; /* its moves that are not yet known to be bad for the mover */
} GameNode;

typedef struct GameGraph {
    Rules *rules;
    Context *context;
    Effort *effort;
    Memo *memo;
    IntList positions; /* for each node: count * 2 + turn, then its items; or -1 for an old leaf */
    IntList leaves;    /* rank * 2^32 + node, in rising order */
    MoveList list;
    GameNode *nodes;
    uint8_t *turns;
    size_t count, node_room, turn_room;
    uint32_t *targets, *sources; /* node * 2 + again */
    size_t edge_count, edge_room;
    size_t *first_source;
    uint32_t *queue;
    bool met_sum;
} GameGraph;

static zm_status add_node(GameGraph *graph, Cell cell, int turn) {
    if (graph->count == MAX_NODES)
        return limit_in_rules(graph->rules, "play can repeat among more than 2^30 positions");
    size_t count = graph->count + 1;
    TRY(memory_grow(graph->context, &graph->nodes, &graph->node_room, count, sizeof(GameNode)));
    TRY(memory_grow(graph->context, &graph->turns, &graph->turn_room, count, 1));
    graph->turns[graph->count] = (uint8_t)turn;
    graph->nodes[graph->count++] = (GameNode){.cell = (uint32_t)cell};
    return ZM_OK;
}

static zm_status find_node(GameGraph *graph, Position position, size_t *out) {
    Cell cell = memo_get(graph->memo, position, false);
    if (cell && !cell_outcome(cell).result) {
        *out = cell_outcome(cell).rank;
        return ZM_OK;
    }
    *out = graph->count;
    TRY(add_node(graph, cell, position.turn));
    IntList *positions = &graph->positions;
    if (cell)
        return int_list_push(graph->context, positions, -1);
    TRY(int_list_reserve(graph->context, positions, 1 + (size_t)position.count));
    TRY(memo_set(graph->memo, position,
                 outcome_cell((RankedOutcome){RESULT_NONE, (uint32_t)*out})));
    positions->at[positions->count] = (int64_t)position.count * 2 + position.turn;
    items_copy(positions->at + positions->count + 1, position.items, position.count);
    positions->count += 1 + (size_t)position.count;
    return ZM_OK;
}

/* Reads the next node's position. Returns false for an old leaf. */
static bool next_position(const GameGraph *graph, size_t *offset, Position *out) {
    const int64_t *words = graph->positions.at + (*offset)++;
    if (words[0] < 0)
        return false;
    *out = (Position){words + 1, (uint32_t)(words[0] / 2), (int)(words[0] % 2)};
    *offset += out->count;
    return true;
}

static zm_status add_edges(GameGraph *graph, size_t node, int turn) {
    const MoveList *list = &graph->list;
    size_t most = graph->edge_count + move_list_size(list);
    if ((uint64_t)move_list_size(list) >> 32)
        return fail_limit(graph->context, "a position has 2^31 moves or more");
    TRY(memory_grow(graph->context, &graph->targets, &graph->edge_room, most, sizeof(uint32_t)));
    for (const int64_t *record = list->records; record < list->next;) {
        Step step = step_read(record, list->next);
        size_t target;
        TRY(find_node(graph,
                      record_position(record, rules_next_turn(graph->rules, turn, step.again)),
                      &target));
        graph->targets[graph->edge_count++] = (uint32_t)target * 2 + step.again;
        graph->nodes[node].undecided++;
        record = step.end;
    }
    return ZM_OK;
}

static zm_status expand(GameGraph *graph, size_t node, Position position) {
    TRY(effort_spend(graph->effort, WORK_OF_A_POSITION + move_list_size(&graph->list) / 2));
    graph->effort->positions++;
    Result result;
    TRY(rules_expand(graph->rules, position, &graph->list, &result));
    graph->met_sum = graph->list.used & USED(ZM_RULES_PLUS);
    if (graph->met_sum)
        return ZM_OK;
    if (move_list_size(&graph->list))
        return add_edges(graph, node, position.turn);
    result = result ? result : result_for_mover(graph->rules->stuck, position.turn);
    graph->nodes[node].cell = (uint32_t)outcome_cell((RankedOutcome){result, 0});
    return ZM_OK;
}

static zm_status explore(GameGraph *graph, Position root) {
    size_t node, offset = 0;
    TRY(find_node(graph, root, &node));
    for (; node < graph->count && !graph->met_sum; node++) {
        Position position;
        if (next_position(graph, &offset, &position))
            TRY(expand(graph, node, position));
        uint32_t cell = graph->nodes[node].cell;
        if (cell && cell_outcome(cell).rank != RANK_ENDLESS)
            TRY(int_list_push(graph->context, &graph->leaves,
                              (int64_t)(cell / 4) << 32 | (int64_t)node));
    }
    items_sort(graph->leaves.at, graph->leaves.count);
    return ZM_OK;
}

/* The moves into node n come to be sources[first_source[n]] to sources[first_source[n + 1] - 1]. */
static zm_status reverse_edges(GameGraph *graph) {
    size_t *first = graph->first_source =
        memory_new(graph->context, graph->count + 2, sizeof *first);
    graph->sources = first ? memory_new(graph->context, graph->edge_count, sizeof(uint32_t)) : NULL;
    if (!graph->sources)
        return ZM_LIMIT;
    for (size_t edge = 0; edge < graph->edge_count; edge++)
        first[graph->targets[edge] / 2 + 2]++;
    for (size_t node = 0; node < graph->count; node++)
        first[node + 2] += first[node + 1];
    const uint32_t *target = graph->targets;
    for (size_t node = 0; node < graph->count; node++) {
        if (node % 4096 == 0)
            TRY(context_poll(graph->context));
        for (uint32_t left = graph->nodes[node].undecided; left > 0; left--, target++)
            graph->sources[first[*target / 2 + 1]++] = (uint32_t)node * 2 + *target % 2;
    }
    memory_free(graph->context, graph->targets);
    graph->targets = NULL;
    graph->queue = memory_new(graph->context, graph->count, sizeof(uint32_t));
    return graph->queue ? ZM_OK : ZM_LIMIT;
}

/* Whether a mover takes this result at once, rather than only when nothing else is left. */
static bool is_taken_at_once(const GameGraph *graph, size_t node, Result result) {
    return result == RESULT_WIN ||
           (result == RESULT_DRAW &&
            result_for_mover(graph->rules->endless, graph->turns[node]) == RESULT_LOSS);
}

static zm_status update_sources(GameGraph *graph, size_t node, size_t *queued) {
    RankedOutcome after = cell_outcome(graph->nodes[node].cell);
    if (after.rank + 1 >= RANK_ENDLESS)
        return fail_limit(graph->context, "a line of play passes 2^30 moves");
    for (size_t edge = graph->first_source[node]; edge < graph->first_source[node + 1]; edge++) {
        uint32_t source = graph->sources[edge] / 2;
        GameNode *before = &graph->nodes[source];
        Result result = result_before(after.result, graph->sources[edge] % 2);
        if (!before->cell &&
            (is_taken_at_once(graph, source, result) || --before->undecided == 0)) {
            before->cell = (uint32_t)outcome_cell((RankedOutcome){result, after.rank + 1});
            assert(*queued < graph->count);
            graph->queue[(*queued)++] = source;
        }
    }
    return ZM_OK;
}

/* Spreads the draws, or else the wins and losses, in the order of their ranks. */
static zm_status spread(GameGraph *graph, bool draws) {
    const IntList *leaves = &graph->leaves;
    size_t leaf = 0, next = 0, queued = 0;
    while (leaf < leaves->count || next < queued) {
        if ((leaf + next) % 4096 == 0)
            TRY(context_poll(graph->context));
        bool from_queue =
            next < queued && (leaf == leaves->count ||
                              graph->nodes[graph->queue[next]].cell / 4 < leaves->at[leaf] >> 32);
        size_t node = from_queue ? graph->queue[next++] : (uint32_t)leaves->at[leaf++];
        if ((cell_outcome(graph->nodes[node].cell).result == RESULT_DRAW) == draws)
            TRY(update_sources(graph, node, &queued));
    }
    return ZM_OK;
}

static zm_status analyse(GameGraph *graph, Position root) {
    TRY(explore(graph, root));
    if (graph->met_sum)
        return ZM_OK;
    TRY(reverse_edges(graph));
    TRY(spread(graph, false));
    return graph->rules->endless == RESULT_DRAW ? ZM_OK : spread(graph, true);
}

/* The positions are in the memo already, so this cannot fail. */
static void write_back(GameGraph *graph, bool solved) {
    for (size_t node = 0, offset = 0; offset < graph->positions.count; node++) {
        Position position;
        if (!next_position(graph, &offset, &position))
            continue;
        RankedOutcome endless = {result_for_mover(graph->rules->endless, position.turn),
                                 RANK_ENDLESS};
        Cell cell = graph->nodes[node].cell ? graph->nodes[node].cell : outcome_cell(endless);
        memo_set(graph->memo, position, solved ? cell : 0);
    }
}

static void free_graph(GameGraph *graph) {
    int_list_free(graph->context, &graph->positions);
    int_list_free(graph->context, &graph->leaves);
    move_list_free(&graph->list);
    memory_free(graph->context, graph->nodes);
    memory_free(graph->context, graph->turns);
    memory_free(graph->context, graph->targets);
    memory_free(graph->context, graph->sources);
    memory_free(graph->context, graph->first_source);
    memory_free(graph->context, graph->queue);
}

zm_status retrograde_solve(Rules *rules, Effort *effort, Memo *memo, Position root, Cell *out) {
    *out = memo_get(memo, root, false);
    if (*out)
        return ZM_OK;
    GameGraph graph = {.rules = rules, .context = rules->context, .effort = effort, .memo = memo};
    graph.list.context = rules->context;
    zm_status status = analyse(&graph, root);
    write_back(&graph, status == ZM_OK && !graph.met_sum);
    free_graph(&graph);
    *out = memo_get(memo, root, false);
    return status;
}
