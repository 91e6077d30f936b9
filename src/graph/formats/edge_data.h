/* What follows the two ends in an edge list's rows. If no header names those columns, they are
 * taken for the edge's data only where they cannot be vertices. */
#ifndef GRAPH_FORMATS_EDGE_DATA_H
#define GRAPH_FORMATS_EDGE_DATA_H

#include "graph/parsing/labels.h"

/* Zero bytes are no rows. Each line is the first of its kind, or 0. */
typedef struct EdgeData {
    size_t rows, bare;       /* all, and those with no third cell */
    size_t like_ends, zeros; /* those whose third cell is spelled as a vertex may be, or is 0 */
    size_t widest;           /* from the ends on, and without networkx's dictionaries */
    uint64_t wide_line, word_line, like_end_line, zero_line;
    size_t brackets[2]; /* the rows in which each end stands in brackets */

    /* Whether the first column might number the rows. */
    bool first_repeats, breaks_walk, has_loop, third_varies;
    uint32_t walk[2]; /* its first vertex and its last */
    int64_t largest_third;
} EdgeData;

/* Takes note of a row whose ends are the cells `at` and `at + 1`, and are in the graph by now. */
void edge_data_add(EdgeData *data, Labelled *graph, const Cells *row, size_t at, uint64_t line);

/* For a file with no header. */
zm_status edge_data_check_unnamed(Parser *parser, const EdgeData *data, const Labelled *graph);

/* For any file. Its first row is on `line`. */
zm_status edge_data_check(Parser *parser, const EdgeData *data, uint32_t order, uint64_t line);

#endif
