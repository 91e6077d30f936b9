/* Which fields of an edge list's row are the two ends. */
#ifndef GRAPH_EDGE_COLUMNS_H
#define GRAPH_EDGE_COLUMNS_H

#include "graph/parser.h"

/* Finds the columns that a header calls `source` and `target`, or the like. */
bool find_end_columns(const Fields *header, size_t columns[2]);

/* Whether the header's first column numbers the rows, and the next two are the ends. */
bool header_has_row_numbers(const Fields *header);

/* Whether the header's names suggest that the first two columns are the ends. */
bool header_leads_with_ends(const Fields *header);

/* Drops the dash or arrow of `1 -- 2`, from a row of the parser's line. */
zm_status drop_connector(const Parser *parser, Fields *row);

#endif
