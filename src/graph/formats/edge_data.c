/* What follows the two ends in an edge list's rows. If no header names those columns, they are
 * taken for the edge's data only where they cannot be vertices. */
#include "graph/formats/edge_list.h"

#define NAME_COLUMNS "name the columns in a first line, such as source,target,weight"
#define QUOTE_OR_NAME "put quotes around any label that has blanks, or else " NAME_COLUMNS
#define FIRST_TWO "the first two columns are the ends"

/* A dictionary, or what programs write for a missing value. */
static bool is_never_vertex(Slice cell) {
    return slice_opens(cell, "{#") || slice_is_among(cell, "None nan null NA inf ");
}

/* A weight of 2.0 is unlike the vertex 2. */
static bool are_spelled_alike(Slice a, Slice b) {
    return slice_is_integer(a) && slice_is_integer(b) &&
           slice_has_any(a, ".") == slice_has_any(b, ".");
}

static void note_first(uint64_t *kept, uint64_t line) {
    if (!*kept || line < *kept)
        *kept = line;
}

/* Notes whether the rows' edges form a walk. The file's first row is added last. */
static void follow_walk(EdgeData *data, Draft *graph, const Slice *cells) {
    int64_t numbers[3] = {0};
    uint32_t from, to;
    for (size_t i = 0; i < 3; i++)
        data->first_repeats |= !slice_to_integer(cells[i], &numbers[i]);
    draft_find(graph, cells[0], &from);
    draft_find(graph, cells[1], &to);
    data->first_repeats |= graph->vertices[from].mark++ > 0;
    data->has_loop |= numbers[1] == numbers[2];
    data->third_varies |= data->rows > 1 && numbers[2] != data->largest_third;
    data->largest_third = numbers[2] > data->largest_third ? numbers[2] : data->largest_third;
    if (data->rows > 1)
        data->breaks_walk |= graph->has_first_edge ? to != data->walk[0] : from != data->walk[1];
    if (data->rows == 1 || graph->has_first_edge)
        data->walk[0] = from;
    if (data->rows == 1 || !graph->has_first_edge)
        data->walk[1] = to;
}

void edge_data_add(EdgeData *data, Draft *graph, const Cells *row, size_t at, uint64_t line) {
    size_t width = row->count;
    while (width > at + 2 && is_never_vertex(row->of[width - 1]))
        width--;
    data->rows++;
    if (width - at > data->widest) {
        data->widest = width - at;
        data->wide_line = line;
    }
    for (size_t end = 0; end < 2; end++)
        data->brackets[end] += slice_opens(cell_at(row, at + end), "([{");
    data->bare += row->count == at + 2;
    if (width <= at + 2)
        return;
    const Slice *cells = row->of + at;
    int sign = 1;
    bool is_number = slice_to_sign(cells[2], &sign);
    if (is_number && !sign && !data->zeros++)
        data->zero_line = line;
    bool joins_numbers = slice_is_integer(cells[0]) && slice_is_integer(cells[1]);
    if (!joins_numbers && (!is_number || are_spelled_alike(cells[0], cells[2])))
        note_first(&data->word_line, line);
    if (joins_numbers ? !are_spelled_alike(cells[1], cells[2]) : !slice_is_count(cells[2]))
        return;
    data->like_ends++;
    note_first(&data->like_end_line, line);
    if (!data->first_repeats)
        follow_walk(data, graph, cells);
}

/* Whether the first column may be row numbers. A weighted cycle or path also starts each row with
 * another number. A path is taken as one if the last two columns would give a star, a loop, or more
 * vertices than the edges can join. */
static bool may_number_rows(const EdgeData *data, const Draft *graph) {
    if (data->rows < 2 || data->like_ends < data->rows || data->first_repeats)
        return false;
    if (data->breaks_walk || graph->vertices[data->walk[1]].mark)
        return data->breaks_walk || data->walk[1] != data->walk[0];
    return data->third_varies && !data->has_loop && data->largest_third <= (int64_t)data->rows + 1;
}

zm_status edge_data_check_unnamed(Parser *parser, const EdgeData *data, const Draft *graph) {
    if (data->widest > 3)
        return doubt_at(parser, data->wide_line, FIRST_TWO, QUOTE_OR_NAME,
                        "the line has %zu columns, and nothing says which two are an edge's ends",
                        data->widest);
    if (data->word_line)
        return doubt_at(parser, data->word_line, FIRST_TWO, QUOTE_OR_NAME,
                        "the third column may be an end of the edge, or a part of a label");
    if (data->like_ends && data->bare)
        return doubt_at(parser, data->like_end_line, FIRST_TWO, NAME_COLUMNS,
                        "only some lines have a third number, so it may be a weight or a vertex");
    bool has_lists = parser->has_literals && parser->literal.has_lists;
    if (has_lists && data->like_ends == data->rows &&
        (data->rows == 2 || (data->rows == 3 && graph->order <= 2)))
        return doubt_at(parser, data->like_end_line, FIRST_TWO, "write each edge in round brackets",
                        "the lists may be edges with weights, or the rows of a table");
    if (parser->has_literals || parser->is_expected || !may_number_rows(data, graph))
        return ZM_OK;
    parser->resemblance = OF_FORMAT;
    return doubt_at(parser, data->like_end_line, FIRST_TWO, NAME_COLUMNS " or row,source,target",
                    "the first column has no number twice, so it may only number the rows");
}

zm_status edge_data_check(Parser *parser, const EdgeData *data, uint32_t order, uint64_t line) {
    if (data->brackets[0] + data->brackets[1] == data->rows &&
        !(data->brackets[0] && data->brackets[1]) && data->rows)
        return doubt_at(parser, line, "that is one vertex",
                        "write an edge to a line, or a vertex's neighbours after a colon",
                        "only one column has brackets, so they may hold one vertex, an edge, or a "
                        "list of neighbours");
    /* A table of all pairs marks with 0 those that have no edge. */
    if (order < 3 || data->rows < (uint64_t)order * (order - 1) || data->zeros <= order / 2 ||
        data->zeros == data->rows)
        return ZM_OK;
    return doubt_at(parser, data->zero_line, "each row is an edge",
                    "take out the rows that are no edges",
                    "every pair of vertices has a row, so a 0 may mean that they have no edge");
}
