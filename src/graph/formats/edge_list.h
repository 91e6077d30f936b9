/* The parts of the reader of edge lists. The first row may be an edge or a header. That shows only
 * once the others are read, so the parser keeps it as its `top`. */
#pragma once

#include "graph/format_table.h"

typedef struct FirstRow {
    uint64_t line;
    size_t margin, margin_tabs; /* as the parser's */
    size_t ends[2];             /* the columns of the two ends */
    bool names_ends;            /* as `source,target` does */
    bool has_row_numbers;       /* it leaves a column for them before the ends, so it is a header */
} FirstRow;

/* Finds the columns that a header calls `source` and `target`, or the like. */
bool find_end_columns(const Cells *header, size_t columns[2]);

/* Takes the titles that a spreadsheet has above its header: rows that are unlike the header. */
zm_status skip_titles(Parser *parser);

/* Finds the columns of the ends, with the help of the `next` row, which is on the parser's line. */
zm_status first_row_find_ends(Parser *parser, FirstRow *first, const Cells *next);

/* Decides whether the first row is an edge or a header. `graph` has all the other rows. */
zm_status first_row_judge(const FirstRow *first, const Draft *graph, bool *is_edge);

/* Whether the header's names suggest that the column `at` and the next are the ends. */
bool header_leads_with_ends(const Cells *header, size_t at);

/* The column that a header calls `Type`, as Gephi does, or `directed`; or else SIZE_MAX. */
size_t find_way_column(const Cells *header);

/* Reads a cell of that column. Under the title `directed` it may be true or false. */
bool cell_states_way(Slice title, Slice cell, Way *out);

/* Drops the dash or arrow of `1 -- 2`, and tells whether there was one. */
bool drop_connector(Cells *row, Way *out);

/* What follows the two ends in the rows. Each line is the first of its kind, or 0. */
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
void edge_data_add(EdgeData *data, Draft *graph, const Cells *row, size_t at, uint64_t line);

/* Checks of a file with no header, and of any file whose first row is on `line`. */
zm_status edge_data_check_unnamed(Parser *parser, const EdgeData *data, const Draft *graph);
zm_status edge_data_check(Parser *parser, const EdgeData *data, uint32_t order, uint64_t line);
