/* Counted edge lists, as in contests: the numbers of vertices and edges, and then the edges. */
#include "graph/format_table.h"

/* showg puts several edges on a line, with one blank within an edge and two between them. */
static bool has_another_edge(Slice line, Slice *rest) {
    Slice from = take_word(&line), to = take_word(&line), ahead = *rest;
    take_word(&ahead);
    return to.start == from.start + from.length + 1 && slice_starts(*rest, "  ") &&
           take_word(&ahead).length;
}

static zm_status read_edges_of_line(Draft *graph) {
    Parser *parser = graph->parser;
    Slice rest = parser->line;
    for (bool more = true; more;) {
        Slice edge = rest;
        uint32_t ends[2];
        TRY(draft_take_ends(graph, &rest, ends));
        TRY(draft_join(graph, ends[0], ends[1], WAY_EDGE));
        more = has_another_edge(edge, &rest);
    }
    take_word(&rest); /* a weight */
    if (!take_word(&rest).length)
        return ZM_OK;
    return doubt_at(parser, parser->number, "only its first two numbers count",
                    "write an edge to a line", "the line has more than an edge and its weight");
}

zm_status read_counted_edges(Draft *graph, Graph *out, bool *found) {
    Parser *parser = graph->parser;
    TRY(parser_next(parser));
    bool from_showg = line_is_showg_title(parser->line);
    if (from_showg)
        TRY(parser_next(parser));
    *found = parser->line.start != NULL;
    if (!*found)
        return ZM_OK;
    Slice rest = parser->line;
    TRY(draft_take_size(graph, &rest, "10 15"));
    if (!graph->stated.order && !graph->stated.size && !from_showg)
        TRY(doubt_at(parser, graph->stated.line, "it is a graph", "take it out",
                     "'0 0' may only mark the end, or be a graph without vertices"));
    if (!graph->stated.size && !from_showg && parser->must_fit)
        return fail_here(parser, "a graph without edges is likelier an edge to the vertex 0");
    Slice more = take_word(&rest);
    if (more.length)
        parser_warn(parser, graph->stated.line,
                    "'%s' after the numbers of vertices and edges is not read",
                    slice_excerpt(more).text);
    for (;;) {
        TRY(parser_next(parser));
        if (!parser->line.start || draft_size(graph) == graph->stated.size)
            break;
        TRY(read_edges_of_line(graph));
        if (draft_size(graph) > graph->stated.size)
            break;
    }
    TRY(draft_check_size(graph, draft_size(graph)));
    parser->held = true;
    graph->uses_zero |= from_showg && !graph->uses_order;
    return draft_build_numbered(graph, out);
}
