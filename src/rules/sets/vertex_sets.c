#include "rules/sets/vertex_sets.h"

#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a set's string is a copy of its words");

static zm_status join_arcs(SetGraph *self) {
    const Graph *graph = &self->graph;
    Edges edges = edges_new(self->context);
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count; i++)
            edges_add(&edges, v, ends[i]);
    }
    graph_free(self->context, &self->undirected);
    zm_status status = graph_build(&edges, graph->order, false, &self->undirected);
    edges_free(&edges);
    return status;
}

zm_status set_graph_take(SetGraph *self, const Value *value) {
    graph_view(value, &self->graph);
    uint32_t order = self->graph.order;
    self->serial++;
    self->words = order ? (order + 63) / 64 : 1;
    self->small_all = order < 64 ? (UINT64_C(1) << order) - 1 : UINT64_MAX;
    self->joined = self->graph.directed ? &self->undirected : &self->graph;
    if (order >= self->queue_room)
        TRY(memory_grow(self->context, &self->queue, &self->queue_room, order + 1,
                        sizeof *self->queue));
    return self->graph.directed ? join_arcs(self) : ZM_OK;
}

void set_graph_free(SetGraph *self) {
    graph_free(self->context, &self->undirected);
    memory_free(self->context, self->queue);
}

uint32_t set_next(const SetGraph *self, const uint64_t *set, uint32_t v) {
    uint32_t order = self->graph.order;
    while (v < order && !(set[v / 64] >> v % 64))
        v = (v | 63) + 1;
    v += v < order ? (uint32_t)__builtin_ctzll(set[v / 64] >> v % 64) : 0;
    return v < order ? v : order;
}

bool set_trim(const SetGraph *self, uint64_t *set) {
    uint32_t order = self->graph.order;
    uint64_t *last = &set[self->words - 1];
    uint64_t stray = order % 64 || !order ? *last >> order % 64 << order % 64 : 0;
    *last ^= stray;
    return stray;
}

bool set_read(const SetGraph *self, const char *string, size_t length, int64_t integer,
              uint64_t *out) {
    size_t size = self->words * sizeof *out;
    if (set_graph_is_small(self)) {
        *out = (uint64_t)integer;
        return !string;
    }
    memset(out, !string && integer ? 0xff : 0, size);
    if (!string)
        return integer == 0 || integer == -1;
    if (length < 2 || length - 1 > size || (unsigned char)*string != SET_MARK)
        return false;
    memcpy(out, string + 1, length - 1);
    return true;
}

size_t set_string_length(const SetGraph *self, const uint64_t *set) {
    size_t words = self->words;
    while (words && !set[words - 1])
        words--;
    return words ? 1 + 8 * words - (size_t)__builtin_clzll(set[words - 1]) / 8 : 0;
}

void set_write(const SetGraph *self, const uint64_t *set, Text *out) {
    const char *gap = "";
    text_add_char(out, '{');
    for (uint32_t v = 0; (v = set_next(self, set, v)) < self->graph.order; v++, gap = ",") {
        text_add(out, gap);
        graph_write_label(out, &self->graph, v);
    }
    text_add_char(out, '}');
}

uint32_t set_take_component(const SetGraph *self, uint64_t *set, uint32_t first) {
    uint32_t *queue = self->queue, count = 1, room[SMALL_ORDER];
    const Graph *graph = self->joined;
    set[first / 64] ^= UINT64_C(1) << first % 64;
    queue[0] = first;
    for (uint32_t next = 0; next < count; next++) {
        size_t degree;
        const uint32_t *ends = graph_neighbours(graph, queue[next], room, &degree);
        for (const uint32_t *end = ends; end < ends + degree; end++)
            if (set_has(set, *end)) {
                set[*end / 64] ^= UINT64_C(1) << *end % 64;
                queue[count++] = *end;
            }
    }
    return count;
}
