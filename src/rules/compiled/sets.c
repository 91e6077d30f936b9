/* A rules file's graph in compiled code, which has sets only if the graph is small. This mirrors
 * lua_graph.c. */
#include "rules/compiled/runtime.h"

static const SetGraph *graph_of(Run *run) { return &runtime_of(run)->rules->graph; }

/* A list whose items are for the caller to set. */
ALWAYS_INLINE Any *make_list(Run *run, int64_t count, bool is_shared, Any *out) {
    Table *table = runtime_allocate(run, 1, sizeof *table + (size_t)(count + 1) * sizeof(Any));
    if (!table)
        return NULL;
    *table =
        (Table){(Any *)(table + 1), count, count, .is_shared = is_shared, .is_plain = !is_shared};
    table->items[0] = any_nil();
    *out = any_table(table);
    return table->items + 1;
}

static bool copy_neighbours(Run *run, const Graph *graph, uint32_t v, bool is_shared, Any *out) {
    uint32_t room[SMALL_ORDER];
    size_t count;
    const uint32_t *ends = graph_neighbours(graph, v, room, &count);
    Any *items = make_list(run, (int64_t)count, is_shared, out);
    for (size_t i = 0; items && i < count; i++)
        items[i] = any_integer(ends[i] + 1);
    return items;
}

static bool copy_field(Run *run, const Graph *graph, GraphField field, bool is_shared, Any *out) {
    if (field == GRAPH_ORDER || field == GRAPH_ALL) {
        *out = any_integer(field == GRAPH_ALL ? (int64_t)graph_of(run)->small_all : graph->order);
        return true;
    }
    Any *items = make_list(run, graph->order, is_shared, out);
    for (uint32_t v = 0; items && v < graph->order; v++)
        if (!copy_neighbours(run, graph, v, is_shared, &items[v]))
            return false;
    return items;
}

bool sets_copy_graph(Run *run, const Value *value, Any *out) {
    Graph graph;
    graph_view(value, &graph);
    bool is_whole = op_table(run, (Many){0}, (Many){0}, out);
    for (GraphField field = 0; is_whole && field < GRAPH_ALL; field++) {
        const char *name = graph_field_names[field];
        Any key, copy;
        is_whole = string_make(run, name, strlen(name), &key) &&
                   copy_field(run, &graph, field, false, &copy) && op_set(run, *out, key, copy);
    }
    return is_whole;
}

bool sets_follow_graph(Runtime *self) {
    Run *run = &self->run;
    const Graph *graph = &graph_of(run)->graph;
    self->top = self->before_graph;
    run->rows = graph->row;
    run->order = graph->order;
    for (GraphField field = 0; field < GRAPH_FIELD_COUNT; field++)
        if (self->graph_fields >> field & 1 &&
            !copy_field(run, graph, field, true, &run->graph_fields[field]))
            return false;
    self->kept = self->top;
    return true;
}

bool sets_gather(Run *run, Many vertices, bool with_own, bool with_neighbours, Any *out) {
    *out = any_integer(0);
    if (!list_spread(run, vertices, &vertices))
        return false;
    for (int64_t i = 0; i < vertices.count; i++)
        if (!add_vertex(run, vertices.at[i], with_own, with_neighbours, out))
            return false;
    return true;
}

bool sets_label(Run *run, Many arguments, Any *out) {
    char room[WIDE_DIGITS];
    if (!check_vertex(run, arguments, out))
        return false;
    const char *label = graph_label(&graph_of(run)->graph, (uint32_t)arguments.at->bits - 1, room);
    return string_make(run, label, strlen(label), out);
}

bool sets_vertices(Run *run, Many arguments, Any *out) {
    Any given = nth(arguments, 0);
    uint64_t set = (uint64_t)given.bits & graph_of(run)->small_all;
    Any *item = is_integer(given) ? make_list(run, run->order, false, out) : NULL;
    if (!item)
        return false;
    for (; set; set &= set - 1)
        *item++ = any_integer(__builtin_ctzll(set) + 1);
    table_of(*out)->count = item - table_of(*out)->items - 1;
    return true;
}

bool sets_components(Run *run, Many arguments, Any *out) {
    Any given = nth(arguments, 0), components[SMALL_ORDER];
    int64_t count = 0;
    for (uint64_t rest = (uint64_t)given.bits & graph_of(run)->small_all; rest; count++) {
        components[count] = any_integer((int64_t)small_component(graph_of(run), rest));
        rest ^= (uint64_t)components[count].bits;
    }
    return is_integer(given) && op_table(run, (Many){components, count}, (Many){0}, out);
}

bool sets_split(Run *run, Many sets, __attribute__((unused)) Any *out) {
    const SetGraph *graph = graph_of(run);
    uint64_t rest = 0;
    if (!sets.count || sets.count > MOST_SETS)
        return false;
    for (int64_t i = 0; i < sets.count; i++) {
        if (!is_integer(sets.at[i]))
            return false;
        rest |= (uint64_t)sets.at[i].bits & graph->small_all;
    }
    for (int kind = ZM_RULES_TO; rest || kind == ZM_RULES_TO; kind = ZM_RULES_PLUS) {
        uint64_t component = small_component(graph, rest);
        rest ^= component;
        Any part[MOST_SETS];
        bool is_plain = has_room(run, kind) && component <= INT64_MAX;
        int64_t *items = is_plain ? add_record(run, kind, sets.count) : NULL;
        for (int64_t i = 0; i < sets.count; i++) {
            part[i] = any_integer((int64_t)((uint64_t)sets.at[i].bits & component));
            if (items)
                items[i] = part[i].bits;
        }
        if (!items && !records_add(run, kind, (Many){part, sets.count}, (Many){0}))
            return false;
    }
    return true;
}
