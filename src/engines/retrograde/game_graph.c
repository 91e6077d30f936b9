/* Lists the positions that are new, and turns their moves around.
 *
 * Until the graph is closed, a new position's cell in the memo is (node + 1) * 4: an outcome
 * without a result. A position that was solved before becomes a leaf with its old cell. */
#include "engines/retrograde/game_graph.h"

enum { MAX_NODES = (1 << 30) - 2 };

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
        if (step.overflowed)
            return limit_in_rules(graph->rules, "a move's gains pass 2^63");
        if (graph->rules->scored)
            TRY(int_list_push(graph->context, &graph->target_gains, step.gain));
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
    result = graph->rules->scored ? RESULT_DRAW : result;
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

static zm_status reverse_edges(GameGraph *graph) {
    Context *context = graph->context;
    size_t *first = graph->first_source = memory_new(context, graph->count + 2, sizeof *first);
    graph->sources = first ? memory_new(context, graph->edge_count, sizeof(uint32_t)) : NULL;
    if (!graph->sources)
        return ZM_LIMIT;
    if (graph->rules->scored) {
        graph->gains = memory_new(context, graph->edge_count, sizeof(int64_t));
        if (!graph->gains)
            return ZM_LIMIT;
    }
    for (size_t edge = 0; edge < graph->edge_count; edge++)
        first[graph->targets[edge] / 2 + 2]++;
    for (size_t node = 0; node < graph->count; node++)
        first[node + 2] += first[node + 1];
    for (size_t node = 0, edge = 0; node < graph->count; node++) {
        if (node % 4096 == 0)
            TRY(context_poll(context));
        for (uint32_t left = graph->nodes[node].undecided; left > 0; left--, edge++) {
            size_t place = first[graph->targets[edge] / 2 + 1]++;
            graph->sources[place] = (uint32_t)node * 2 + graph->targets[edge] % 2;
            if (graph->gains)
                graph->gains[place] = graph->target_gains.at[edge];
        }
    }
    memory_free(context, graph->targets);
    graph->targets = NULL;
    int_list_free(context, &graph->target_gains);
    graph->queue = memory_new(context, graph->count, sizeof(uint32_t));
    return graph->queue ? ZM_OK : ZM_LIMIT;
}

zm_status game_graph_build(GameGraph *graph, Position root) {
    graph->context = graph->list.context = graph->rules->context;
    TRY(explore(graph, root));
    return graph->met_sum ? ZM_OK : reverse_edges(graph);
}

PositionText game_graph_text(const GameGraph *graph, size_t node) {
    Position position = {0};
    for (size_t passed = 0, offset = 0; passed <= node; passed++)
        next_position(graph, &offset, &position);
    return position_text(graph->rules, position);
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

void game_graph_close(GameGraph *graph, bool solved) {
    write_back(graph, solved);
    int_list_free(graph->context, &graph->positions);
    int_list_free(graph->context, &graph->leaves);
    int_list_free(graph->context, &graph->target_gains);
    move_list_free(&graph->list);
    memory_free(graph->context, graph->nodes);
    memory_free(graph->context, graph->turns);
    memory_free(graph->context, graph->targets);
    memory_free(graph->context, graph->sources);
    memory_free(graph->context, graph->gains);
    memory_free(graph->context, graph->first_source);
    memory_free(graph->context, graph->queue);
}
