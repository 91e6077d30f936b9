/* The cells of one column. They are gathered without the GIL, and Python then takes them over. */
#pragma once

#include "native.h"

/* Python gets the last as bytes, to parse: a list, an object, or an integer past 64 bits. */
typedef enum CellKind { CELL_INTEGER, CELL_NONE, CELL_TRUTH, CELL_TEXT, CELL_JSON } CellKind;

enum { RECENT_TEXTS = 4 };

/* It starts as zero bytes. The item of a text is its offset in `texts`. */
typedef struct Cells {
    int64_t *items;
    uint8_t *kinds; /* NULL while all are integers */
    size_t count, room;
    char *texts; /* with a NUL after each */
    size_t text_size, text_room;
    size_t recent[RECENT_TEXTS], text_count; /* a column such as `winner` stores each text once */
} Cells;

/* These need no GIL, and return false if there is no memory. */
bool cells_add(Cells *cells, CellKind kind, int64_t item);
bool cells_add_text(Cells *cells, CellKind kind, const char *text);
bool cells_reserve(Cells *cells, size_t count); /* of empty cells, for zm_fill */
bool cells_mark_gaps(Cells *cells);             /* where zm_fill left ZM_NO_VALUE */
void cells_free(Cells *cells);

/* Moves the cells into a new object, whose type is native.Cells or derives from it. */
PyObject *cells_hand_over(Cells *cells, PyTypeObject *type);
