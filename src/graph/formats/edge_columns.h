/* Which cells of an edge list's row are the two ends, and which way the edge leads. */
#ifndef GRAPH_FORMATS_EDGE_COLUMNS_H
#define GRAPH_FORMATS_EDGE_COLUMNS_H

#include "graph/parsing/pairs.h"

/* Finds the columns that a header calls `source` and `target`, or the like. */
bool find_end_columns(const Cells *header, size_t columns[2]);

/* Whether the header's column `at` numbers the rows, and the next two are the ends. */
bool header_has_row_numbers(const Cells *header, size_t at);

/* Whether the header's names suggest that the column `at` and the next are the ends. */
bool header_leads_with_ends(const Cells *header, size_t at);

/* Whether the cells are 0, 1 and so on, as pandas calls columns that have no names. */
bool header_counts_columns(const Cells *header);

/* The column that a header calls `Type`, as Gephi does, or `directed`; or else SIZE_MAX. */
size_t find_way_column(const Cells *header);

/* Reads a cell of that column. Under the title `directed` it may be true or false. */
bool cell_states_way(Slice title, Slice cell, Way *out);

/* Drops the dash or arrow of `1 -- 2`, and tells whether there was one. */
bool drop_connector(Cells *row, Way *out);

#endif
