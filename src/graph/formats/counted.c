/* Counted edge lists, as in contests: the numbers of vertices and edges, and then the edges. */
#include "graph/format_table.h"
#include "graph/parsing/numbered.h"

/* showg puts several edges on a line, with one blank within an edge and two between them. */
static bool has_another_edge(Slice line, Slice *rest) {
    Slice from = take_word(&line), to = take_word(&line), ahead = *rest;
    take_word(&ahead);
    return to.start == from.start + from.length + 1 && slice_starts(*rest, "  ") &&
           take_word(&ahead).length;
}

static zm_status read_edges_of_line(Numbered *graph) {
    Parser *parser = graph->parser;
    Slice rest = parser->line;
    for (bool more = true; more;) {
        Slice edge = rest;
        uint32_t ends[2];
        TRY(numbered_take_ends(graph, &rest, ends));
        TRY(pairs_add(&graph->pairs, ends[0], ends[1], WAY_EDGE));
        more = has_another_edge(edge, &rest);
    }
    take_word(&rest); /* a weight */
    if (!take_word(&rest).length)
        return ZM_OK;
    return doubt_at(parser, parser->number, "only its first two numbers count",
                    "write an edge to a line", "the line has more than an edge and its weight");
}

static zm_status read_counted(Numbered *graph, bool from_showg, Graph *out) {
    Parser *parser = graph->parser;
    Slice rest = parser->line;
    TRY(numbered_take_size(graph, &rest, "10 15"));
    if (!graph->order && !graph->size && !from_showg)
        TRY(doubt_at(parser, graph->line, "it is a graph", "take it out",
                     "'0 0' may only mark the end, or be a graph without vertices"));
    if (!graph->size && !from_showg && parser->must_fit)
        return fail_here(parser, "a graph without edges is likelier an edge to the vertex 0");
    Slice more = take_word(&rest);
    if (more.length)
        parser_warn(parser, graph->line, "'%s' after the numbers of vertices and edges is not read",
                    slice_excerpt(more).text);
    for (;;) {
        TRY(parser_next(parser));
        if (!parser->line.start || pairs_count(&graph->pairs) == graph->size)
            break;
        TRY(read_edges_of_line(graph));
        if (pairs_count(&graph->pairs) > graph->size)
            break;
    }
    TRY(numbered_check_size(graph, pairs_count(&graph->pairs)));
    parser->held = true;
    graph->uses_zero |= from_showg && !graph->uses_order;
    return numbered_build(graph, out);
}

zm_status read_counted_edges(Parser *parser, Graph *out, bool *found) {
    TRY(parser_next(parser));
    bool from_showg = line_is_showg_title(parser->line);
    if (from_showg)
        TRY(parser_next(parser));
    *found = parser->line.start != NULL;
    if (!*found)
        return ZM_OK;
    Numbered graph = numbered_new(parser);
    zm_status status = read_counted(&graph, from_showg, out);
    pairs_free(&graph.pairs);
    return status;
}
