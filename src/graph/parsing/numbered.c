#include "graph/parsing/draft.h"

#include <inttypes.h>

/* On trial a vast number may still turn out to be a label, so the limit waits for the end. */
zm_status draft_take_size(Draft *graph, Slice *rest, const char *example) {
    Parser *parser = graph->parser;
    Slice order = take_word(rest), size = take_word(rest);
    TRY(refuse_error_cell(parser, parser->number, order));
    if (!slice_to_count(order, &graph->stated.order) || !slice_to_count(size, &graph->stated.size))
        return fail_quoting(parser, "should give the numbers of vertices and edges, as in '%s'",
                            example);
    graph->stated.line = parser->number;
    return parser->on_trial ? ZM_OK
                            : parser_check_order(parser, graph->stated.line, graph->stated.order);
}

zm_status draft_take_ends(Draft *graph, Slice *rest, uint32_t ends[2]) {
    Parser *parser = graph->parser;
    for (size_t i = 0; i < 2; i++) {
        Slice word = take_word(rest);
        uint64_t end;
        TRY(refuse_error_cell(parser, parser->number, word));
        if (!slice_to_count(word, &end))
            return fail_quoting(parser, "should give the numbers of an edge's two vertices%s",
                                word.length ? "" : " (was the file cut short?)");
        graph->uses_zero |= end == 0;
        graph->uses_order |= end == graph->stated.order;
        if (graph->stated.line &&
            (end > graph->stated.order || (graph->uses_zero && graph->uses_order)))
            return fail_here(parser,
                             "there is no vertex %s, since line %" PRIu64
                             " gives the graph %" PRIu64 " vertices: correct one of the two",
                             slice_excerpt(word).text, graph->stated.line, graph->stated.order);
        ends[i] = (uint32_t)end;
    }
    return ZM_OK;
}

zm_status draft_check_size(const Draft *graph, uint64_t found) {
    if (found < graph->stated.size)
        return fail_at(graph->parser, graph->stated.line,
                       "the line promises %" PRIu64 " edges, but %" PRIu64
                       " follow (was the file cut short?)",
                       graph->stated.size, found);
    if (found > graph->stated.size)
        return fail_here(graph->parser,
                         "there are more edges than the %" PRIu64 " that line %" PRIu64
                         " promises: correct one of the two",
                         graph->stated.size, graph->stated.line);
    return ZM_OK;
}

zm_status draft_build_numbered(Draft *graph, Graph *out) {
    TRY(parser_check_order(graph->parser, graph->stated.line, graph->stated.order));
    TRY(draft_build(graph, (uint32_t)graph->stated.order, NULL, !graph->uses_zero, out));
    out->first_label = !graph->uses_zero;
    return ZM_OK;
}
