#include "graph/edge_columns.h"

bool find_end_columns(const Fields *header, size_t columns[2]) {
    static const char *const names[2] = {
        "source from src tail start origin node1 node_1 vertex1 vertex_1 source_id fromnodeid ",
        "target to dst dest destination head end node2 node_2 vertex2 vertex_2 target_id tonodeid ",
    };
    size_t count = header->count < MAX_FIELDS ? header->count : MAX_FIELDS, found[2] = {0, 0};
    for (size_t end = 0; end < 2; end++)
        while (found[end] < count && !slice_is_among(header->of[found[end]], names[end]))
            found[end]++;
    if (found[0] == count || found[1] == count)
        return false;
    /* With a third such as `node3`, these are the labels of a matrix. */
    Slice stem = slice_stem(header->of[found[0]]);
    for (size_t i = 0; i < count && stem.length < header->of[found[0]].length; i++)
        if (i != found[0] && i != found[1] && header->of[i].length > stem.length &&
            slices_equal(slice_stem(header->of[i]), stem))
            return false;
    memcpy(columns, found, sizeof found);
    return true;
}

/* As `u` and `v` are, or `city1` and `city2`. */
static bool are_twins(Slice a, Slice b) {
    return a.length && a.length == b.length && !memcmp(a.start, b.start, a.length - 1);
}

bool header_has_row_numbers(const Fields *header) {
    return header->count >= 3 &&
           (!header->of[0].length ||
            (slice_is_among(header->of[0], "id index idx edge edge_id edgeid row no nr ") &&
             are_twins(header->of[1], header->of[2])));
}

bool header_leads_with_ends(const Fields *header) {
    return header->count < 3 || are_twins(header->of[0], header->of[1]) ||
           slice_is_among(header->of[2],
                          "weight w cost length distance capacity value label type ");
}

zm_status drop_connector(const Parser *parser, Fields *row) {
    if (row->count < 3)
        return ZM_OK;
    bool forward = slice_is_among(row->of[1], "-> --> => \u2192 \u27f6 ");
    bool backward = slice_is_among(row->of[1], "<- <-- \u2190 \u27f5 ");
    if (!forward && !backward &&
        !slice_is_among(row->of[1], "- -- --- <-> <--> <=> \u2013 \u2014 \u2194 "))
        return ZM_OK;
    if ((forward || backward) && !parser->directed && !parser->settled)
        return fail_here(parser,
                         "the arrow may mean an arc or an edge: add --directed for arcs, or "
                         "--input edges for edges");
    if (row->count > 3 && !parser->settled &&
        slice_is_integer(row->of[3]) == slice_is_integer(row->of[2]) && row->of[3].length &&
        !strchr("{[(:", *row->of[3].start) && !memchr(row->of[3].start, '.', row->of[3].length))
        return fail_here(parser,
                         "'%s' may be another vertex, or the edge's data: write one edge to a "
                         "line, or add --input edges",
                         slice_excerpt(row->of[3]).text);
    Slice left = row->of[0];
    memmove(row->of + 1, row->of + 2, (MAX_FIELDS - 2) * sizeof *row->of);
    row->count--;
    if (backward) {
        row->of[0] = row->of[1];
        row->of[1] = left;
    }
    return ZM_OK;
}
