/* Adjacency lists, a vertex to a row: `1: 2 3` from House of Graphs, `0 : 1 2;` from nauty's showg,
 * `0: [1, 2]` in a dictionary, `[1, 2]` in a list of lists, or the bare `0 1 2` from networkx. Only
 * bare lists have each edge once. */
#include "graph/format_table.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct Lists {
    Parser *parser;
    Draft *graph; /* a vertex's mark is 1 more than the last vertex that listed it */
    uint64_t first_line;
    bool has_colons, is_bare, has_data, first_is_empty;
    char separator;
    uint32_t base; /* the first vertex of a list of lists */
    bool base_is_sure;
    uint32_t declared, latest; /* how many vertices have had their row, and the last of them */
    size_t shortest, longest;  /* of the lists */
    uint64_t repeat_line;      /* where a list first has its own vertex, or one twice */
} Lists;

bool split_at_colon(Slice line, Slice *vertex, Slice *neighbours) {
    size_t colon = find_outside_groups(line, ':'), after = colon + 1;
    Slice before = {line.start, colon};
    if (colon == line.length) {
        after = slice_opens(line, "\"") ? group_length(line) : 0; /* a spreadsheet's "1:" */
        if (after < 4 || line.start[after - 2] != ':')
            return false;
        before = (Slice){line.start + 1, after - 3};
    }
    *neighbours = slice_from(line, after);
    Cutter cutter = cutter_of(slice_trim(before), ' ');
    if (!take_cell(&cutter, vertex) || !vertex->length || cutter.rest.length)
        return false;
    return !neighbours->length || slice_opens(line, "\"'") || blank_size(*neighbours) ||
           slice_opens(*neighbours, ",;[{(\"") ||
           (slice_is_count(*vertex) && !slice_has_any(*neighbours, ":"));
}

/* Whether this vertex's line is the first of another graph. After an empty line it is, unless it
 * carries on the numbering, or a vertex still lacks its line. */
static bool starts_next_graph(const Lists *lists, Slice vertex) {
    const Draft *graph = lists->graph;
    if (!lists->declared || slices_equal(vertex, draft_label(graph, 0)))
        return lists->declared > 0;
    uint32_t v;
    if (draft_find(graph, vertex, &v))
        return lists->parser->gap && graph->vertices[v].declared;
    uint64_t last, next;
    bool carries_on = slice_to_count(draft_label(graph, lists->latest), &last) &&
                      slice_to_count(vertex, &next) && next == last + 1;
    return lists->parser->gap && !carries_on && lists->declared == graph->order;
}

static zm_status declare(Lists *lists, Slice vertex) {
    Parser *parser = lists->parser;
    TRY(refuse_error_cell(parser, parser->number, vertex));
    TRY(draft_vertex(lists->graph, vertex, parser->number, &lists->latest));
    if (lists->graph->vertices[lists->latest].declared)
        return fail_here(parser,
                         "vertex %s has a list already: join the two, or put an empty line between "
                         "graphs",
                         slice_excerpt(vertex).text);
    lists->graph->vertices[lists->latest].declared = true;
    lists->declared++;
    return ZM_OK;
}

static zm_status add_neighbour(Lists *lists, Slice label) {
    Parser *parser = lists->parser;
    uint32_t w;
    TRY(refuse_error_cell(parser, parser->number, label));
    TRY(draft_vertex(lists->graph, label, parser->number, &w));
    uint32_t *mark = &lists->graph->vertices[w].mark;
    if (!lists->repeat_line && (w == lists->latest || *mark == lists->latest + 1))
        lists->repeat_line = parser->number;
    *mark = lists->latest + 1;
    return draft_join(lists->graph, lists->latest, w, lists->is_bare ? WAY_EDGE : WAY_FORWARD);
}

/* In a dictionary of dictionaries, a neighbour is a key. */
static zm_status add_neighbours(Lists *lists, Cutter cutter) {
    Parser *parser = lists->parser;
    size_t count = 0;
    for (Slice cell, label, data; take_cell(&cutter, &cell); count += cell.length > 0) {
        bool is_key = parser->has_literals && !is_one_of(cell.start[-1], "'\"") &&
                      split_at_colon(cell, &label, &data);
        int sign = 1;
        lists->has_data |= is_key;
        if (is_key && (slice_is(slice_trim(data), "False") ||
                       (slice_to_sign(slice_trim(data), &sign) && !sign)))
            TRY(doubt_at(parser, parser->number, "it is no edge",
                         "give an edge another value, or add --input lists for no edge",
                         "'%s' may be no edge, or an edge with that value",
                         slice_excerpt(cell).text));
        else if (cell.length)
            TRY(add_neighbour(lists, is_key ? label : cell));
    }
    lists->first_is_empty |= lists->declared == 1 && !count;
    lists->shortest = count < lists->shortest ? count : lists->shortest;
    lists->longest = count > lists->longest ? count : lists->longest;
    return ZM_OK;
}

/* A line of words that lacks the file's separator is one label. */
static Cutter cut(Lists *lists, Slice line) {
    Cutter cutter = cutter_of(slice_trim(line), lists->separator);
    if (cutter.separator != ' ')
        lists->separator = cutter.separator;
    else if (lists->separator != '\t' ? !slice_opens(cutter.rest, "0123456789(")
                                      : draft_find(lists->graph, cutter.rest, &(uint32_t){0}))
        cutter.separator = lists->separator;
    return cutter;
}

/* After a vertex such as (0, 0), a pair is one neighbour. */
static bool unwrap_list(Slice vertex, Slice *list) {
    Slice inner = slice_trim(*list);
    if (slice_is(inner, "set()"))
        inner = slice_of("[]");
    bool may_be_label = slice_opens(inner, "(") && slice_opens(vertex, "(");
    if (!slice_unwrap(&inner) || (may_be_label && inner.length && !slice_opens(inner, "(")))
        return false;
    *list = inner;
    return true;
}

static zm_status read_item(Lists *lists) {
    Parser *parser = lists->parser;
    char number[16];
    snprintf(number, sizeof number, "%" PRIu32, lists->base + lists->declared);
    Slice vertex = slice_of(number), list = parser->line;
    if ((parser->literal.is_dictionary && !split_at_colon(parser->line, &vertex, &list)) ||
        !unwrap_list(vertex, &list))
        return fail_quoting(parser, "should be a vertex's neighbours, as in '%s[2, 3]'",
                            parser->literal.is_dictionary ? "1: " : "");
    TRY(declare(lists, vertex));
    return add_neighbours(lists, (Cutter){list, ',', false});
}

/* Reads the parser's line, or holds it for the next graph. */
static zm_status read_line(Lists *lists, bool wraps) {
    Parser *parser = lists->parser;
    Slice vertex = {0}, rest;
    bool has_colon = split_at_colon(parser->line, &vertex, &rest);
    if (!lists->declared) {
        lists->has_colons = has_colon;
        lists->is_bare = !has_colon;
    }
    if (!has_colon && lists->has_colons && wraps)
        return add_neighbours(lists, cut(lists, parser->line));
    if (has_colon)
        unwrap_list(vertex, &rest);
    Cutter cutter = cut(lists, has_colon ? rest : parser->line);
    if (has_colon != lists->has_colons || (!has_colon && !take_cell(&cutter, &vertex)) ||
        !vertex.length)
        return fail_quoting(parser, "should be a vertex and its neighbours, as in '1%s 2 3'",
                            lists->has_colons ? ":" : "");
    parser->held = starts_next_graph(lists, vertex);
    if (parser->held && lists->is_bare && !parser->gap)
        parser->held = parser->settled;
    if (parser->held)
        return ZM_OK;
    TRY(declare(lists, vertex));
    return add_neighbours(lists, cutter);
}

static zm_status read_rows(Lists *lists) {
    Parser *parser = lists->parser;
    bool from_showg = false; /* which wraps long lines */
    do {
        TRY(parser_next(parser));
        bool is_title = parser->line.start && line_is_showg_title(parser->line);
        parser->held = !parser->line.start || (is_title && lists->declared);
        from_showg |= is_title;
        if (!lists->declared)
            lists->first_line = parser->number;
        if (!parser->held && !is_title)
            TRY(parser->has_literals ? read_item(lists) : read_line(lists, from_showg));
    } while (!parser->held);
    return ZM_OK;
}

/* A vertex that only lists name is certain only if it is a plain word after a colon. */
static zm_status check_undeclared(const Lists *lists) {
    Parser *parser = lists->parser;
    const Draft *graph = lists->graph;
    for (uint32_t v = 0; v < graph->order; v++) {
        Slice label = draft_label(graph, v);
        bool is_plain = !slice_opens(label, "([{") && !slice_has_any(label, " \t,;");
        if (!graph->vertices[v].declared && (!lists->has_colons || lists->has_data || !is_plain))
            return doubt_at(parser, graph->vertices[v].line, "it is a vertex",
                            "give each vertex a list, even an empty one, and put quotes around a "
                            "label that has blanks",
                            "'%s' has no list of its own, so it may be no vertex",
                            slice_excerpt(label).text);
    }
    return ZM_OK;
}

/* Without colons, much else has the shape of lists. */
static zm_status check_shape(const Lists *lists) {
    Parser *parser = lists->parser;
    if (!(parser->must_fit || parser->settled) || lists->has_colons)
        return ZM_OK;
    if (lists->repeat_line && (lists->shortest == lists->longest || parser->has_literals))
        return doubt_at(parser, lists->repeat_line, "they are lists",
                        "put a colon after each line's own vertex",
                        "a list has its own vertex, or one twice, so the rows may be no lists");
    if (parser->is_expected)
        return ZM_OK;
    uint64_t first;
    if (lists->is_bare && lists->first_is_empty && !lists->graph->vertices[0].mark &&
        slice_to_count(draft_label(lists->graph, 0), &first) && first &&
        first + 1 == lists->declared)
        TRY(doubt_at(parser, lists->first_line, "it is a vertex",
                     "take out a count, or move a lone vertex to the end",
                     "the line may be a lone vertex, or the number of vertices"));
    if (parser->must_fit && (!lists->longest || (parser->line.start && !parser->has_literals)))
        return fail_at(parser, lists->first_line,
                       "the rows make several graphs, or one without edges, so they may be no "
                       "lists: put a colon after each line's own vertex");
    return ZM_OK;
}

/* A list of lists that names the vertex n and never 0 counts from 1, as in Julia, R and GAP. */
static void find_base(Lists *lists) {
    Literal literal = lists->parser->literal;
    uint64_t rows = 0, least = UINT64_MAX, most = 0, number;
    for (Slice item, cell; literal.items.length; rows++) {
        item = take_item(&literal);
        slice_unwrap(&item);
        for (Cutter cutter = {item, ',', false}; take_cell(&cutter, &cell);)
            if (slice_to_count(cell, &number)) {
                least = number < least ? number : least;
                most = number > most ? number : most;
            }
    }
    lists->base = least > 0 && most == rows;
    lists->base_is_sure = least == 0 || most == rows;
}

/* Lists in which some edge has no reverse may be something else. */
static zm_status check_one_way(const Lists *lists) {
    Parser *parser = lists->parser;
    bool is_uniform = lists->shortest == lists->longest;
    bool may_be_table = is_uniform && lists->declared > 1 && lists->longest > 1 &&
                        (lists->repeat_line || lists->declared < lists->graph->order);
    if (parser->literal.is_dictionary && (!may_be_table || parser->literal.direction))
        return ZM_OK;
    if (parser->literal.is_dictionary)
        return doubt_at(
            parser, lists->first_line, "they are neighbours",
            "write a table as CSV, or write Graph(...) or DiGraph(...) around neighbours",
            "the lists are of one length, so they may be neighbours or a table's columns");
    if (lists->base_is_sure && !is_uniform)
        return ZM_OK;
    return doubt_at(parser, lists->first_line,
                    lists->base ? "they are the neighbours of 1, 2 and so on"
                                : "they are the neighbours of 0, 1 and so on",
                    "write them as a dictionary",
                    "the lists do not name each other, and nothing says whose neighbours they are");
}

static zm_status read_lists(Lists *lists, Graph *out) {
    Parser *parser = lists->parser;
    lists->has_colons = parser->literal.is_dictionary;
    if (parser->has_literals && !lists->has_colons)
        find_base(lists);
    TRY(read_rows(lists));
    TRY(check_undeclared(lists));
    TRY(check_shape(lists));
    TRY(draft_check_labels(lists->graph, true));
    lists->graph->keeps_arcs = !lists->is_bare;
    TRY(draft_build_labelled(lists->graph, parser->has_literals, out));
    if (parser->has_literals && !lists->has_colons && !lists->base_is_sure && lists->first_is_empty)
        TRY(doubt_at(parser, lists->first_line, "it is the vertex 0",
                     "take it out, or write the lists as a dictionary",
                     "the first list is empty, so it may be a lone vertex or an unused place"));
    if (parser->has_literals && graph_find_one_way(out, &(struct Edge){0}))
        TRY(check_one_way(lists));
    return settle_direction(parser, lists->first_line, out);
}

zm_status read_adjacency_lists(Draft *graph, Graph *out, bool *found) {
    Parser *parser = graph->parser;
    if (!parser->number) {
        TRY(read_multiline_lists(graph, out, found));
        if (*found)
            return ZM_OK;
    }
    Lists lists = {.parser = parser, .graph = graph, .separator = ' ', .shortest = SIZE_MAX};
    zm_status status = read_lists(&lists, out);
    *found = lists.declared > 0;
    if (lists.has_colons)
        parser->resemblance = LIKE_FORMAT;
    else if (lists.longest < 2 || lists.shortest == lists.longest ||
             4 * lists.declared < 3 * graph->order)
        parser->resemblance = UNLIKE_FORMAT;
    return status;
}
