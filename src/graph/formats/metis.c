/* METIS: the numbers of vertices and edges, and then a line for each vertex with its neighbours,
 * which is empty if it has none. Digits after the two numbers say what else the lines hold:
 *
 *     100  first the vertex's size     10  then its weights     1  a weight after each neighbour */
#include "graph/format_table.h"

#include <inttypes.h>

typedef struct Metis {
    Draft *graph; /* an arc's start is the number of its row, among those that are not empty */
    uint64_t leading, per_neighbour; /* how many numbers start a line, and follow each neighbour */
    uint32_t *vertex_of_row;         /* if empty lines count too */
    size_t rows, room;
} Metis;

static zm_status read_top(Metis *metis) {
    Parser *parser = metis->graph->parser;
    Slice rest = parser->line;
    TRY(draft_take_size(metis->graph, &rest, "10 15"));
    Slice flags = take_word(&rest), weights = take_word(&rest);
    uint64_t digits = 0, weight_count = 1;
    if ((flags.length && !slice_to_count(flags, &digits)) || digits > 111 || digits % 10 > 1 ||
        digits / 10 % 10 > 1 || take_word(&rest).length ||
        (weights.length && (!slice_to_count(weights, &weight_count) || weight_count > MAX_ORDER)))
        return fail_quoting(parser,
                            "should be the numbers of vertices and edges, and at most a format "
                            "such as 011 and a number of weights");
    metis->leading = digits / 100 + digits / 10 % 10 * weight_count;
    metis->per_neighbour = digits % 10;
    return ZM_OK;
}

static zm_status skip_weights(const Parser *parser, Slice *rest, uint64_t count) {
    while (count--)
        if (!slice_is_number(take_word(rest)))
            return fail_quoting(parser, "lacks a weight that the first line promises: add it");
    return ZM_OK;
}

static zm_status read_row(Metis *metis) {
    Draft *graph = metis->graph;
    Parser *parser = graph->parser;
    Slice rest = parser->line;
    TRY(skip_weights(parser, &rest, metis->leading));
    for (Slice word; (word = take_word(&rest)).length;) {
        uint64_t w;
        if (!slice_to_count(word, &w) || !w || w > graph->stated.order)
            return fail_here(parser, "there is no vertex %s: METIS numbers them from 1 to %" PRIu64,
                             slice_excerpt(word).text, graph->stated.order);
        TRY(draft_join(graph, (uint32_t)metis->rows, (uint32_t)w, WAY_FORWARD));
        TRY(skip_weights(parser, &rest, metis->per_neighbour));
    }
    return ZM_OK;
}

/* If there are as many rows as vertices, empty lines among them mean nothing. */
static zm_status read_rows(Metis *metis) {
    Draft *graph = metis->graph;
    Parser *parser = graph->parser;
    uint64_t lines = 0;
    for (;;) {
        TRY(parser_next(parser));
        if (!parser->line.start)
            break;
        if (++metis->rows > graph->stated.order)
            return fail_here(parser,
                             "there are more lines than the %" PRIu64 " vertices of line %" PRIu64
                             ": correct one of the two",
                             graph->stated.order, graph->stated.line);
        TRY(memory_grow(parser->context, &metis->vertex_of_row, &metis->room, metis->rows + 1,
                        sizeof *metis->vertex_of_row));
        lines += parser->gap + 1;
        metis->vertex_of_row[metis->rows] = (uint32_t)lines;
        TRY(read_row(metis));
    }
    if (metis->rows == graph->stated.order)
        return ZM_OK;
    if (lines > graph->stated.order || (!metis->rows && parser->gap < graph->stated.order))
        return fail_at(parser, graph->stated.line,
                       "the line promises %" PRIu64 " vertices, but %" PRIu64
                       " lines follow: give each vertex one, which is empty if it has no edge",
                       graph->stated.order, lines);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        struct Edge *arc = &graph->arcs.items[i];
        assert(metis->vertex_of_row && arc->from <= metis->rows);
        arc->from = metis->vertex_of_row[arc->from];
    }
    return ZM_OK;
}

/* PACE's directed graphs have the same form, and state the number of arcs. */
static zm_status read_graph(Metis *metis, Graph *out) {
    Draft *graph = metis->graph;
    Parser *parser = graph->parser;
    TRY(read_top(metis));
    TRY(read_rows(metis));
    size_t listed = draft_size(graph);
    bool may_be_arcs = listed == graph->stated.size && (!parser->must_fit || parser->is_expected);
    if ((listed % 2 || listed / 2 != graph->stated.size) && !may_be_arcs)
        return fail_at(parser, graph->stated.line,
                       "the line promises %" PRIu64 " edges, each listed at both its ends, but %zu "
                       "neighbours follow (was the file cut short?)",
                       graph->stated.size, listed);
    graph->keeps_arcs = true;
    TRY(draft_build_numbered(graph, out));
    struct Edge arc;
    if (!may_be_arcs && graph_find_one_way(out, &arc))
        return fail_at(parser, graph->stated.line,
                       "vertex %" PRIu32 " lists %" PRIu32 ", which does not list it: METIS has "
                       "each edge at both its ends, and an empty line for a vertex without any",
                       arc.from + 1, arc.to + 1);
    return settle_direction(parser, graph->stated.line, out);
}

zm_status read_metis(Draft *graph, Graph *out, bool *found) {
    TRY(parser_next(graph->parser));
    *found = graph->parser->line.start != NULL;
    Metis metis = {.graph = graph};
    zm_status status = *found ? read_graph(&metis, out) : ZM_OK;
    memory_free(graph->parser->context, metis.vertex_of_row);
    return status;
}
