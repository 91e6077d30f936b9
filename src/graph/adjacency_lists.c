/* Adjacency lists, a vertex to a line: `1: 2 3` from House of Graphs, `0 : 1 2;` from nauty's
 * showg, or `0 1 2` from networkx, which lists each edge once. */
#include "graph/formats.h"
#include "graph/labels.h"

typedef struct Lists {
    Parser *parser;
    Labelled graph;
    uint64_t first_line;
    bool has_colons;
    uint32_t declared, latest; /* how many vertices have had their line, and the last of them */
} Lists;

bool split_at_colon(Slice line, Slice *vertex, Slice *neighbours) {
    const char *colon = memchr(line.start, ':', line.length);
    if (!colon)
        return false;
    Slice before = {line.start, (size_t)(colon - line.start)};
    *neighbours = slice_from(line, before.length + 1);
    *vertex = take_word(&before);
    uint64_t number;
    bool stands_apart = !neighbours->length || strchr(" \t,;[\"", *neighbours->start);
    return vertex->length && !take_word(&before).length &&
           (stands_apart || (slice_to_count(*vertex, &number) &&
                             !memchr(neighbours->start, ':', neighbours->length)));
}

/* Whether this vertex's line is the first of another graph. After an empty line it is, unless it
 * carries on the numbering, or a vertex still lacks its line. */
static bool starts_next_graph(const Lists *lists, Slice vertex) {
    const Labelled *graph = &lists->graph;
    if (!lists->declared || slices_equal(vertex, labelled_label(graph, 0)))
        return lists->declared > 0;
    uint32_t v;
    if (labelled_find(graph, vertex, &v))
        return lists->parser->after_gap && graph->vertices[v].declared;
    uint64_t last, next;
    bool carries_on = slice_to_count(labelled_label(graph, lists->latest), &last) &&
                      slice_to_count(vertex, &next) && next == last + 1;
    return lists->parser->after_gap && !carries_on && lists->declared == graph->order;
}

static zm_status declare(Lists *lists, Slice vertex) {
    Parser *parser = lists->parser;
    TRY(refuse_error_cell(parser, parser_line(parser), vertex));
    TRY(labelled_vertex(&lists->graph, vertex, parser_line(parser), &lists->latest));
    if (lists->graph.vertices[lists->latest].declared)
        return fail_here(parser,
                         "vertex %s has a line already: join the two, or put an empty line between "
                         "graphs",
                         slice_excerpt(vertex).text);
    lists->graph.vertices[lists->latest].declared = true;
    lists->declared++;
    return ZM_OK;
}

static zm_status add_neighbours(Lists *lists, Slice rest) {
    for (Slice word; (word = take_word(&rest)).length;) {
        uint32_t w;
        TRY(refuse_error_cell(lists->parser, parser_line(lists->parser), word));
        TRY(labelled_vertex(&lists->graph, word, parser_line(lists->parser), &w));
        edges_add(&lists->graph.edges, lists->latest, w);
    }
    return lists->graph.edges.failed ? ZM_LIMIT : ZM_OK;
}

/* Reads the parser's line, or holds it for the next graph. */
static zm_status read_list(Lists *lists, bool wraps) {
    Parser *parser = lists->parser;
    Slice vertex, rest;
    bool has_colon = split_at_colon(parser->line, &vertex, &rest);
    if (!lists->declared) {
        lists->has_colons = has_colon;
        lists->first_line = parser_line(parser);
    }
    if (!has_colon && lists->has_colons && wraps)
        return add_neighbours(lists, parser->line);
    if (!has_colon) {
        rest = parser->line;
        vertex = take_word(&rest);
    }
    if (has_colon != lists->has_colons || !vertex.length)
        return fail_here(parser, "'%s' should be a vertex and its neighbours, as in '1%s 2 3'",
                         slice_excerpt(parser->line).text, lists->has_colons ? ":" : "");
    parser->held = starts_next_graph(lists, vertex);
    if (parser->held)
        return ZM_OK;
    TRY(declare(lists, vertex));
    return add_neighbours(lists, rest);
}

static zm_status read_lists(Lists *lists) {
    Parser *parser = lists->parser;
    bool from_showg = false; /* which wraps long lines */
    do {
        TRY(parser_next(parser));
        bool is_title = parser->line.start && line_is_showg_title(parser->line);
        parser->held = !parser->line.start || (is_title && lists->declared);
        from_showg |= is_title;
        if (!parser->held && !is_title)
            TRY(read_list(lists, from_showg));
    } while (!parser->held);
    return ZM_OK;
}

zm_status read_adjacency_lists(Parser *parser, Graph *out, bool *found) {
    Lists lists = {.parser = parser, .graph = labelled_new(parser->context)};
    zm_status status = read_lists(&lists);
    *found = lists.declared > 0;
    if (status == ZM_OK)
        status = labelled_build(parser, &lists.graph, parser->directed || lists.has_colons, out);
    if (status == ZM_OK && lists.has_colons && !parser->directed)
        status = graph_undirect(parser, lists.first_line, "lists", out);
    labelled_free(&lists.graph);
    return status;
}
