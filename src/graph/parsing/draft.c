#include "graph/parsing/draft.h"

Draft draft_new(Parser *parser) {
    Edges none = edges_new(parser->context);
    return (Draft){parser, none, none, .labels = {.context = parser->context}};
}

void draft_free(Draft *graph) {
    edges_free(&graph->edges);
    edges_free(&graph->arcs);
    key_table_free(&graph->labels);
    memory_free(graph->parser->context, graph->vertices);
    *graph = draft_new(graph->parser);
}

zm_status draft_join(Draft *graph, uint32_t from, uint32_t to, Way way) {
    Edges *list = way == WAY_FORWARD || way == WAY_BACK ? &graph->arcs : &graph->edges;
    if (way != WAY_BACK)
        edges_add(list, from, to);
    if (way == WAY_BACK || way == WAY_BOTH)
        edges_add(list, to, from);
    return list->failed ? ZM_LIMIT : ZM_OK;
}

static void renumber(Edges *edges, const uint32_t *numbers, uint32_t first) {
    for (size_t i = 0; (numbers || first) && i < edges->count; i++) {
        struct Edge *edge = &edges->items[i];
        *edge = numbers ? (struct Edge){numbers[edge->from], numbers[edge->to]}
                        : (struct Edge){edge->from - first, edge->to - first};
    }
}

zm_status draft_build(Draft *graph, uint32_t order, const uint32_t *numbers, uint32_t first,
                      Graph *out) {
    renumber(&graph->edges, numbers, first);
    renumber(&graph->arcs, numbers, first);
    bool follows_file = graph->parser->direction == DIRECTION_OF_FILE;
    bool directed = follows_file ? graph->arcs.count || (graph->directed && !graph->edges.count)
                                 : graph->parser->direction == DIRECTED;
    for (size_t i = 0; graph->arcs.count && i < graph->edges.count; i++) {
        struct Edge edge = graph->edges.items[i];
        edges_add(&graph->arcs, edge.from, edge.to);
        if (follows_file)
            edges_add(&graph->arcs, edge.to, edge.from);
    }
    return graph_build(graph->arcs.count ? &graph->arcs : &graph->edges, order,
                       directed || graph->keeps_arcs, out);
}

bool graph_find_one_way(const Graph *graph, struct Edge *out) {
    for (uint32_t v = 0; graph->directed && v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count; i++)
            if (!graph_has_arc(graph, ends[i], v)) {
                *out = (struct Edge){v, ends[i]};
                return true;
            }
    }
    return false;
}

static zm_status doubt_one_way(Parser *parser, uint64_t line, const Graph *graph, struct Edge arc) {
    char room[WIDE_DIGITS];
    Excerpt tail = slice_excerpt(slice_of(graph_label(graph, arc.from, room)));
    Excerpt head = slice_excerpt(slice_of(graph_label(graph, arc.to, room)));
    return doubt_at(parser, line, "it is undirected unless you add --directed",
                    "add --directed for arcs, or --undirected for edges",
                    "in the graph that starts here, %s leads to %s but not back, so it may be "
                    "directed or undirected (or cut short)",
                    tail.text, head.text);
}

zm_status settle_direction(Parser *parser, uint64_t line, Graph *graph) {
    struct Edge arc;
    Direction known = parser->direction ? parser->direction : parser->literal.direction;
    if (known == DIRECTED)
        return ZM_OK;
    if (known != UNDIRECTED && graph_find_one_way(graph, &arc)) {
        if (parser->on_trial)
            return ZM_OK; /* this doubt is not about the format */
        TRY(doubt_one_way(parser, line, graph, arc));
    }
    return graph_undirect(parser->context, graph);
}
