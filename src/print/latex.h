/* Rows as a LaTeX `tabular`, ruled with booktabs. Only columns.c calls these. */
#pragma once

#include "print/columns.h"

/* `spread` may be NULL. */
void latex_header(const Columns *columns, const Spread *spread, Text *out);

/* It leaves the line open. */
void latex_row(const Columns *columns, const Value *cells, Text *out);
void latex_footer(Text *out);
