#include "graph/formats/edge_columns.h"

bool find_end_columns(const Cells *header, size_t columns[2]) {
    static const char *const names[2] = {
        "source from src tail start origin node1 node_1 vertex1 vertex_1 source_id fromnodeid ",
        "target to dst dest destination head end node2 node_2 vertex2 vertex_2 target_id tonodeid ",
    };
    size_t count = header->count, found[2] = {0, 0};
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
static bool are_twins(const Cells *header, size_t at) {
    Slice a = cell_at(header, at), b = cell_at(header, at + 1);
    return a.length && a.length == b.length && !memcmp(a.start, b.start, a.length - 1);
}

bool header_has_row_numbers(const Cells *header, size_t at) {
    return header->count >= at + 3 && header->of[at + 1].length &&
           (!header->of[at].length ||
            (slice_is_among(header->of[at], "id index idx edge edge_id edgeid row no nr ") &&
             are_twins(header, at + 1)));
}

static bool names_data(Slice title) {
    return slice_is_among(title, "weight w cost length distance capacity value label type ");
}

bool header_leads_with_ends(const Cells *header, size_t at) {
    if (are_twins(header, at) && !are_twins(header, at + 1))
        return true;
    return !names_data(cell_at(header, at + 1)) &&
           (header->count < at + 3 || names_data(header->of[at + 2]));
}

bool header_counts_columns(const Cells *header) {
    for (size_t column = 0; column < header->count; column++) {
        uint64_t number;
        if (!slice_to_count(header->of[column], &number) || number != column)
            return false;
    }
    return header->count > 1;
}

size_t find_way_column(const Cells *header) {
    for (size_t column = 0; column < header->count; column++)
        if (slice_is_among(header->of[column], "directed direction "))
            return column;
    for (size_t column = 0; column < header->count; column++)
        if (slice_is_among(header->of[column], "type "))
            return column;
    return SIZE_MAX;
}

static bool read_connector(Slice cell, Way *out) {
    static const char *const connectors[] = {[WAY_EDGE] = "- -- --- \u2013 \u2014 ",
                                             [WAY_FORWARD] = "-> --> => > \u2192 \u27f6 ",
                                             [WAY_BACK] = "<- <-- <= < \u2190 \u27f5 ",
                                             [WAY_BOTH] = "<-> <--> <=> \u2194 "};
    for (Way way = 0; slice_opens(cell, "-=<>\xe2") && way < COUNT_OF(connectors); way++)
        if (slice_is_among(cell, connectors[way])) {
            *out = way;
            return true;
        }
    return false;
}

bool cell_states_way(Slice title, Slice cell, Way *out) {
    bool is_flag = slice_is_among(title, "directed ");
    if (slice_is_among(cell, "directed ") || (is_flag && slice_is_among(cell, "true yes 1 ")))
        *out = WAY_FORWARD;
    else if (slice_is_among(cell, "undirected ") ||
             (is_flag && slice_is_among(cell, "false no 0 ")))
        *out = WAY_EDGE;
    else if (slice_is_among(cell, "mutual "))
        *out = WAY_BOTH;
    else
        return slice_is_among(title, "direction ") && read_connector(cell, out);
    return true;
}

bool drop_connector(Cells *row, Way *out) {
    if (row->count < 3 || !read_connector(row->of[1], out))
        return false;
    memmove(row->of + 1, row->of + 2, (--row->count - 1) * sizeof *row->of);
    return true;
}
