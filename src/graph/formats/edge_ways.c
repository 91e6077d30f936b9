/* Which way the edge of a row leads. */
#include "graph/formats/edge_list.h"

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
