#include "graph/format_table.h"

#include "base/memory.h"

const FormatEntry graph_formats[GRAPH_FORMAT_COUNT] = {
    [GRAPH_ANY] = {"auto ", "", NULL, NULL, NULL},
    [GRAPH_CODES] = {"graph6 sparse6 digraph6 ", "g6 s6 d6 graph6 sparse6 digraph6 ", NULL, NULL,
                     NULL},
    [GRAPH_EDGES] = {"edges edgelist ", "edgelist edges el ", "edge list", read_edge_list, NULL},
    [GRAPH_COUNTED] = {"counted ", "edges el ", "counted edge list", read_counted_edges, NULL},
    [GRAPH_LISTS] = {"lists adjlist ", "adjlist adj ", "adjacency lists", read_adjacency_lists,
                     NULL},
    [GRAPH_MATRIX] = {"matrix ", "mat adj ", "adjacency matrix", read_adjacency_matrix, NULL},
    [GRAPH_METIS] = {"metis ", "graph metis ", "METIS", read_metis, NULL},
    [GRAPH_MARKET] = {"mtx ", "mtx ", "Matrix Market", read_matrix_market, NULL},
    [GRAPH_DIMACS] = {"dimacs pace ", "dimacs ", "DIMACS", read_dimacs, NULL},
    [GRAPH_GRAPHML] = {"graphml ", "graphml gexf ", "GraphML", NULL, read_graphml},
    [GRAPH_GML] = {"gml ", "gml ", "GML", NULL, read_gml},
    [GRAPH_PAJEK] = {"pajek ", "paj pajek ", "Pajek", NULL, read_pajek},
    [GRAPH_DOT] = {"dot ", "dot gv ", "DOT", NULL, read_dot},
};

zm_status graphs_add(Context *context, Graphs *graphs, Graph **out) {
    TRY(memory_grow(context, &graphs->items, &graphs->room, graphs->count + 1, sizeof(Graph)));
    *out = &graphs->items[graphs->count++];
    **out = (Graph){0};
    return ZM_OK;
}

void graphs_free(Context *context, Graphs *graphs) {
    for (size_t i = 0; i < graphs->count; i++)
        graph_free(context, &graphs->items[i]);
    memory_free(context, graphs->items);
    *graphs = (Graphs){0};
}

zm_status graph_format_parse(Context *context, const char *name, GraphFormat *out) {
    for (*out = GRAPH_ANY; *out < GRAPH_FORMAT_COUNT; ++*out)
        if (!name || slice_is_among(slice_of(name), graph_formats[*out].names))
            return ZM_OK;
    return fail_input(context, "--input: '%s' is no format: see  zermelo help cops",
                      slice_excerpt(slice_of(name)).text);
}

Slice file_extension(const Parser *parser) {
    Slice name = slice_of(reader_name(parser->reader));
    if (name.length > 3 && slice_starts(slice_from(name, name.length - 3), ".gz"))
        name.length -= 3;
    const char *dot = memrchr(name.start, '.', name.length);
    return slice_from(name, dot ? (size_t)(dot + 1 - name.start) : name.length);
}

bool format_is_expected(const Parser *parser, GraphFormat format) {
    return slice_is_among(file_extension(parser), graph_formats[format].extensions);
}

zm_status format_begin(Parser *parser, GraphFormat format) {
    parser->title = graph_formats[format].title;
    parser->is_expected = format_is_expected(parser, format);
    return format_takes_literals(format) ? parser_begin(parser) : ZM_OK;
}

zm_status format_next(Parser *parser, GraphFormat format, Graph *out, bool *found) {
    *out = (Graph){0};
    *found = false;
    assert(graph_formats[format].read_next);
    if (parser->has_literals)
        TRY(parser_next_literal(parser));
    Draft graph = draft_new(parser);
    zm_status status = graph_formats[format].read_next(&graph, out, found);
    draft_free(&graph);
    TRY(status);
    out->format = parser->title;
    if (parser->has_literals && parser->line.start)
        return fail_quoting(parser, "follows a whole graph in the same list: take it out");
    return ZM_OK;
}

bool format_has_more(const Parser *parser) {
    return parser->has_literals ? parser->after_literal.length > 0
                                : parser->held && parser->line.start;
}
