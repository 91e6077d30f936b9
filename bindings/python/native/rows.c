#include "rows.h"

/* `hint` is where the name is if all rows are alike. */
static Cells *find_column(Rows *rows, const char *name, size_t hint) {
    for (size_t step = 0; step < rows->column_count; step++) {
        NamedCells *column = &rows->columns[step ? (hint + step) % rows->column_count : hint];
        if (!strcmp(column->name, name))
            return &column->cells;
    }
    NamedCells *columns = realloc(rows->columns, (rows->column_count + 1) * sizeof *columns);
    if (!columns)
        return NULL;
    rows->columns = columns;
    columns[rows->column_count] = (NamedCells){.name = strdup(name)};
    return columns[rows->column_count].name ? &columns[rows->column_count++].cells : NULL;
}

static bool pad(Cells *cells, size_t count) {
    while (cells->count < count)
        if (!cells_add(cells, CELL_NONE, 0))
            return false;
    return true;
}

static bool add_cell(Cells *cells, zm_solver *solver, const char *name) {
    zm_type type = ZM_TYPE_NONE;
    int64_t integer;
    int truth;
    zm_get_type(solver, name, &type);
    if (type == ZM_TYPE_NONE)
        return cells_add(cells, CELL_NONE, 0);
    if (type == ZM_TYPE_INTEGER && zm_get_integer(solver, name, &integer) == ZM_OK)
        return cells_add(cells, CELL_INTEGER, integer);
    if (type == ZM_TYPE_TRUTH && zm_get_truth(solver, name, &truth) == ZM_OK)
        return cells_add(cells, CELL_TRUTH, truth);
    const char *text = zm_field(solver, name);
    return text && cells_add_text(cells, type == ZM_TYPE_TEXT ? CELL_TEXT : CELL_JSON, text);
}

static bool add_row(Rows *rows, zm_solver *solver) {
    const char *name;
    for (size_t i = 0; (name = zm_field_name(solver, i)); i++) {
        Cells *cells = find_column(rows, name, i < rows->column_count ? i : 0);
        if (!cells || !pad(cells, rows->count) ||
            (cells->count == rows->count && !add_cell(cells, solver, name)))
            return false;
    }
    rows->count++;
    size_t bytes = 0;
    for (size_t i = 0; i < rows->column_count; i++)
        bytes += rows->count * (sizeof(int64_t) + 1) + rows->columns[i].cells.text_size;
    return bytes <= rows->most_bytes;
}

int rows_add(void *user, zm_solver *solver) {
    Rows *rows = user;
    rows->is_full = !add_row(rows, solver);
    return rows->is_full;
}

zm_status rows_fill(Rows *rows, zm_request *request, zm_game *game, const char *name,
                    size_t count) {
    Cells *cells = rows->column_count ? NULL : find_column(rows, name, 0);
    rows->is_full =
        !cells || count > rows->most_bytes / sizeof(int64_t) || !cells_reserve(cells, count);
    if (rows->is_full)
        return ZM_LIMIT;
    zm_status status = zm_fill(request, game, name, cells->items, count, &cells->count);
    rows->count = cells->count;
    rows->is_full = !cells_mark_gaps(cells);
    return status;
}

/* Rows(most_bytes) */
static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    Py_ssize_t most_bytes;
    if (!PyArg_ParseTuple(arguments, "n", &most_bytes))
        return NULL;
    Rows *rows = (Rows *)PyType_GenericAlloc(type, 0);
    if (rows)
        rows->most_bytes = (size_t)most_bytes;
    return (PyObject *)rows;
}

static void dealloc(PyObject *self) {
    Rows *rows = (Rows *)self;
    for (size_t i = 0; i < rows->column_count; i++) {
        free(rows->columns[i].name);
        cells_free(&rows->columns[i].cells);
    }
    free(rows->columns);
    object_free(self);
}

/* rows.take(type) hands over the columns, as a dict of such objects. The rows then serve no more.
 */
static PyObject *take(PyObject *self, PyObject *type) {
    Rows *rows = (Rows *)self;
    if (rows->is_in_use || !PyType_Check(type) ||
        !PyType_IsSubtype((PyTypeObject *)type, cells_type))
        return PyErr_Format(PyExc_TypeError, "take needs idle rows, and a type of Cells");
    rows->is_in_use = true;
    OWNED PyObject *columns = PyDict_New();
    for (size_t i = 0; columns && i < rows->column_count; i++) {
        NamedCells *column = &rows->columns[i];
        if (!pad(&column->cells, rows->count))
            return PyErr_NoMemory();
        OWNED PyObject *cells = cells_hand_over(&column->cells, (PyTypeObject *)type);
        if (!cells || PyDict_SetItemString(columns, column->name, cells) != 0)
            return NULL;
    }
    return Py_XNewRef(columns);
}

static PyMethodDef methods[] = {{"take", take, METH_O, NULL}, {0}};

static PyType_Slot slots[] = {
    SLOT(tp_new, create), SLOT(tp_dealloc, dealloc), {Py_tp_methods, methods}, {0}};

PyType_Spec rows_spec = {"zermelo._lib.native.Rows", sizeof(Rows), 0, Py_TPFLAGS_DEFAULT, slots};
