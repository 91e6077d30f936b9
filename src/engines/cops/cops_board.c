#include "engines/cops/cops_board.h"

double cops_count_placements(uint32_t order, uint32_t cops) {
    double count = 1;
    for (uint32_t i = 0; i < cops && count < 1e30; i++)
        count = count * ((double)order + i) / (i + 1);
    return count;
}

bool arcs_join(Arcs arcs, uint32_t from, uint32_t to) {
    size_t arc = arcs.first[from];
    uint32_t span = arcs_degree(arcs, from);
    for (; span > 1; span -= span / 2)
        arc += arcs.ends[arc + span / 2] <= to ? span / 2 : 0;
    return span && arcs.ends[arc] == to;
}

zm_status arcs_reverse(Arena *arena, uint32_t order, Arcs arcs, Arcs *out) {
    size_t *first;
    uint32_t *ends;
    ARENA_ARRAY(arena, first, (size_t)order + 2);
    ARENA_ARRAY(arena, ends, arcs.first[order] - arcs.first[0]);
    for (size_t arc = arcs.first[0]; arc < arcs.first[order]; arc++)
        first[arcs.ends[arc] + 2]++;
    for (uint32_t v = 0; v < order; v++)
        first[v + 2] += first[v + 1];
    for (uint32_t v = 0; v < order; v++)
        EACH_END (end, arcs, v)
            ends[first[*end + 1]++] = v;
    *out = (Arcs){first, ends};
    return ZM_OK;
}

uint32_t arcs_explore(Arcs arcs, uint32_t source, uint32_t radius, uint32_t *distance,
                      uint32_t *found) {
    uint32_t count = 0;
    distance[found[count++] = source] = 0;
    for (uint32_t next = 0; next < count && distance[found[next]] < radius; next++)
        EACH_END (end, arcs, found[next])
            if (distance[*end] == COPS_NEVER)
                distance[found[count++] = *end] = distance[found[next]] + 1;
    return count;
}

void arcs_forget(uint32_t *distance, const uint32_t *found, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        distance[found[i]] = COPS_NEVER;
}

static zm_status list_rows(Arena *arena, const Graph *graph, Arcs *out) {
    size_t *first, count = 0;
    uint32_t *ends;
    ARENA_ARRAY(arena, first, graph->order + 1);
    ARENA_ARRAY(arena, ends, (size_t)graph->order * graph->order);
    for (uint32_t v = 0; v < graph->order; v++) {
        for (uint64_t row = graph->row[v]; row; row &= row - 1)
            ends[count++] = (uint32_t)__builtin_ctzll(row);
        first[v + 1] = count;
    }
    *out = (Arcs){first, ends};
    return ZM_OK;
}

zm_status cops_board_of(Arena *arena, const Graph *graph, CopsBoard *out) {
    *out = (CopsBoard){.order = graph->order, .directed = graph->directed};
    if (graph->order <= SMALL_ORDER)
        TRY(list_rows(arena, graph, &out->out));
    else
        out->out = (Arcs){graph->first, graph->ends};
    out->in = out->out;
    return graph->directed ? arcs_reverse(arena, graph->order, out->out, &out->in) : ZM_OK;
}

zm_status cops_board_induce(Arena *arena, const CopsBoard *board, const bool *kept,
                            CopsBoard *out) {
    size_t *first, count = 0;
    uint32_t *ends, *number, order = 0;
    ARENA_ARRAY(arena, first, (size_t)board->order + 1);
    ARENA_ARRAY(arena, ends, board->out.first[board->order] - board->out.first[0]);
    ARENA_ARRAY(arena, number, board->order);
    for (uint32_t v = 0; v < board->order; v++)
        if (kept[v])
            number[v] = order++;
    for (uint32_t v = 0; v < board->order; v++) {
        if (!kept[v])
            continue;
        EACH_END (end, board->out, v)
            if (kept[*end])
                ends[count++] = number[*end];
        first[number[v] + 1] = count;
    }
    *out = (CopsBoard){.order = order, .out = {first, ends}, .in = {first, ends}};
    return ZM_OK;
}

static uint32_t place_ends(Arcs arcs, uint32_t v, CopsComponents *components, uint32_t placed) {
    EACH_END (end, arcs, v)
        if (components->place[*end] == COPS_NEVER) {
            components->place[*end] = placed;
            components->vertex[placed++] = *end;
        }
    return placed;
}

/* Gives the root's component the places from `begin` on, and returns the next free one. */
static uint32_t place_component(const CopsBoard *whole, uint32_t root, uint32_t begin,
                                CopsComponents *components) {
    uint32_t placed = begin;
    components->place[root] = placed;
    components->vertex[placed++] = root;
    for (uint32_t next = begin; next < placed; next++) {
        placed = place_ends(whole->out, components->vertex[next], components, placed);
        if (whole->directed)
            placed = place_ends(whole->in, components->vertex[next], components, placed);
    }
    return placed;
}

/* Walks the arcs backwards, place by place, so that each list comes out ascending. */
static zm_status renumber(Arena *arena, const CopsComponents *components, Arcs forward,
                          Arcs backward, Arcs *out) {
    uint32_t order = components->all.order, *ends;
    size_t *first;
    ARENA_ARRAY(arena, first, (size_t)order + 2);
    ARENA_ARRAY(arena, ends, forward.first[order]);
    for (uint32_t place = 0; place < order; place++)
        first[place + 2] = first[place + 1] + arcs_degree(forward, components->vertex[place]);
    for (const uint32_t *begin = components->begin; *begin < order; begin++)
        for (uint32_t place = begin[0]; place < begin[1]; place++)
            EACH_END (end, backward, components->vertex[place])
                ends[first[components->place[*end] + 1]++] = place - *begin;
    *out = (Arcs){first, ends};
    return ZM_OK;
}

zm_status cops_components(Arena *arena, const CopsBoard *whole, CopsComponents *out) {
    *out = (CopsComponents){.all = *whole};
    ARENA_ARRAY(arena, out->begin, (size_t)whole->order + 1);
    ARENA_ARRAY(arena, out->vertex, whole->order);
    ARENA_ARRAY(arena, out->place, whole->order);
    memset(out->place, 0xff, whole->order * sizeof *out->place);
    for (uint32_t root = 0; root < whole->order; root++) {
        if (out->place[root] != COPS_NEVER)
            continue;
        uint32_t begin = out->begin[out->count], end = place_component(whole, root, begin, out);
        arcs_forget(out->place, out->vertex + begin, end - begin);
        out->begin[++out->count] = place_component(whole, out->vertex[end - 1], begin, out);
    }
    TRY(renumber(arena, out, whole->out, whole->in, &out->all.out));
    out->all.in = out->all.out;
    return whole->directed ? renumber(arena, out, whole->in, whole->out, &out->all.in) : ZM_OK;
}

CopsBoard cops_component(const CopsComponents *components, uint32_t index) {
    CopsBoard board = components->all;
    board.order = components->begin[index + 1] - components->begin[index];
    board.out.first += components->begin[index];
    board.in.first += components->begin[index];
    return board;
}
