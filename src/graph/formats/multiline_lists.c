/* networkx's multiline adjacency lists: a vertex and its number of neighbours, and then a line for
 * each of those, with the edge's dictionary. */
#include "graph/format_table.h"

#include <inttypes.h>

/* Splits a vertex's line at its last separator, so the label may have blanks. */
static bool split_count(Slice line, Slice *vertex, uint64_t *count) {
    *vertex = slice_stem(line);
    if (!slice_to_count(slice_from(line, vertex->length), count) || !slice_closes(*vertex, " \t,;"))
        return false;
    *vertex = slice_trim((Slice){vertex->start, vertex->length - 1});
    return vertex->length > 0;
}

static bool split_data(Slice line, Slice *neighbour) {
    for (size_t at = 2; at < line.length && slice_closes(line, "}"); at++)
        if (line.start[at] == '{' && is_one_of(line.start[at - 1], " \t,;")) {
            *neighbour = slice_trim((Slice){line.start, at - 1});
            return true;
        }
    return false;
}

static bool is_multiline(const Head *head) {
    Slice label;
    uint64_t count = 0;
    size_t row = 0;
    while (row < head->count && !count)
        if (!split_count(head->lines[row++], &label, &count) || slice_closes(label, ":"))
            return false;
    return row < head->count && split_data(head->lines[row], &label);
}

static zm_status read_vertex(Parser *parser, Draft *graph) {
    Slice label;
    uint64_t count, line = parser->number;
    uint32_t v, w;
    if (!split_count(parser->line, &label, &count))
        return fail_quoting(parser, "should be a vertex and its number of neighbours, as in '1 2'");
    TRY(draft_vertex(graph, label, line, &v));
    graph->vertices[v].declared = true;
    for (uint64_t i = 0; i < count; i++) {
        TRY(parser_next(parser));
        if (!split_data(parser->line, &label))
            return fail_at(parser, line,
                           "the line promises %" PRIu64 " neighbours, but %" PRIu64
                           " lines such as '2 {}' follow (was the file cut short?)",
                           count, i);
        TRY(draft_vertex(graph, label, parser->number, &w));
        TRY(draft_join(graph, v, w, WAY_EDGE));
    }
    return ZM_OK;
}

zm_status read_multiline_lists(Draft *graph, Graph *out, bool *found) {
    Parser *parser = graph->parser;
    Head head;
    TRY(parser_head(parser, &head));
    *found = is_multiline(&head);
    if (!*found)
        return ZM_OK;
    for (;;) {
        TRY(parser_next(parser));
        if (!parser->line.start)
            break;
        TRY(read_vertex(parser, graph));
    }
    uint32_t v;
    if (draft_find_undeclared(graph, &v))
        return fail_at(parser, graph->vertices[v].line,
                       "'%s' has no line with its number of neighbours (was the file cut short?)",
                       slice_excerpt(draft_label(graph, v)).text);
    return draft_build_labelled(graph, true, out);
}
