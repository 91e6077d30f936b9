/* Gathers the rows of one or more questions as columns. */
#pragma once

#include "cells.h"

typedef struct NamedCells {
    char *name;
    Cells cells;
} NamedCells;

typedef struct Rows {
    PyObject base;
    NamedCells *columns;
    size_t column_count, count;
    size_t most_bytes;
    bool is_full, is_in_use;
} Rows;

/* These need no GIL. Each sets `is_full` if it stops for want of memory. */

/* A zm_row_fn. A column has no value in the rows that lack its name. */
int rows_add(void *user, zm_solver *solver);

/* Answers the request with zm_fill. The rows must be empty, and get this one column. */
zm_status rows_fill(Rows *rows, zm_request *request, zm_game *game, const char *name, size_t count);
