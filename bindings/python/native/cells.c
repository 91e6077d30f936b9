#include "cells.h"

#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

static bool resize(void *pointer, size_t size) {
    void *block = realloc(*(void **)pointer, size);
    if (block)
        *(void **)pointer = block;
    return block;
}

static bool give_kinds(Cells *cells) {
    return cells->kinds || (cells->kinds = calloc(cells->room, 1));
}

bool cells_add(Cells *cells, CellKind kind, int64_t item) {
    if (cells->count == cells->room) {
        size_t room = cells->room + cells->room / 2 + 4;
        if (!resize(&cells->items, room * sizeof *cells->items) ||
            (cells->kinds && !resize(&cells->kinds, room)))
            return false;
        cells->room = room;
    }
    if (kind != CELL_INTEGER && !give_kinds(cells))
        return false;
    if (cells->kinds)
        cells->kinds[cells->count] = (uint8_t)kind;
    cells->items[cells->count++] = item;
    return true;
}

bool cells_add_text(Cells *cells, CellKind kind, const char *text) {
    for (size_t i = 0; i < RECENT_TEXTS && i < cells->text_count; i++)
        if (!strcmp(cells->texts + cells->recent[i], text))
            return cells_add(cells, kind, (int64_t)cells->recent[i]);
    size_t offset = cells->text_size, size = strlen(text) + 1;
    if (offset + size > cells->text_room) {
        if (!resize(&cells->texts, offset + offset / 2 + size))
            return false;
        cells->text_room = offset + offset / 2 + size;
    }
    memcpy(cells->texts + offset, text, size);
    cells->text_size += size;
    cells->recent[cells->text_count++ % RECENT_TEXTS] = offset;
    return cells_add(cells, kind, (int64_t)offset);
}

/* With small pages, the faults of a long column would cost more than its values. */
bool cells_reserve(Cells *cells, size_t count) {
    size_t size = count * sizeof *cells->items;
    void *block;
    if (count > SIZE_MAX / 2 / sizeof *cells->items ||
        posix_memalign(&block, size < HUGE_PAGE ? sizeof block : HUGE_PAGE, size) != 0)
        return false;
    if (size >= HUGE_PAGE)
        madvise(block, size, MADV_HUGEPAGE);
    cells->items = block;
    cells->room = count;
    return true;
}

bool cells_mark_gaps(Cells *cells) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i] == ZM_NO_VALUE) {
            if (!give_kinds(cells))
                return false;
            cells->kinds[i] = CELL_NONE;
        }
    return true;
}

void cells_free(Cells *cells) {
    free(cells->items);
    free(cells->kinds);
    free(cells->texts);
    *cells = (Cells){0};
}

/* Its cells never move, so a buffer stays good for as long as it holds the object. */
typedef struct CellsObject {
    PyObject base;
    Cells cells;
    Py_ssize_t length;
} CellsObject;

PyObject *cells_hand_over(Cells *cells, PyTypeObject *type) {
    CellsObject *self = (CellsObject *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->cells = *cells;
        self->length = (Py_ssize_t)cells->count;
        *cells = (Cells){0};
    }
    return (PyObject *)self;
}

static void dealloc(PyObject *self) {
    cells_free(&((CellsObject *)self)->cells);
    object_free(self);
}

static Py_ssize_t length(PyObject *self) { return ((CellsObject *)self)->length; }

static PyObject *cell(PyObject *self, PyObject *number) {
    const Cells *cells = &((CellsObject *)self)->cells;
    size_t index = PyLong_AsSize_t(number);
    if (index >= cells->count)
        return PyErr_Format(PyExc_IndexError, "the column has no such row");
    int64_t item = cells->items[index];
    switch (cells->kinds ? cells->kinds[index] : CELL_INTEGER) {
    case CELL_INTEGER:
        return PyLong_FromLongLong(item);
    case CELL_TRUTH:
        return PyBool_FromLong(item != 0);
    case CELL_TEXT:
        return text_decode(cells->texts + item, strlen(cells->texts + item));
    case CELL_JSON:
        return PyBytes_FromString(cells->texts + item);
    default:
        Py_RETURN_NONE;
    }
}

static bool add_object(Cells *cells, PyObject *object) {
    if (object == Py_None || PyBool_Check(object))
        return cells_add(cells, object == Py_None ? CELL_NONE : CELL_TRUTH, object == Py_True);
    if (PyBytes_Check(object))
        return cells_add_text(cells, CELL_JSON, PyBytes_AsString(object));
    if (!PyUnicode_Check(object))
        return cells_add(cells, CELL_INTEGER, PyLong_AsLongLong(object));
    OWNED PyObject *bytes = PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape");
    return bytes && cells_add_text(cells, CELL_TEXT, PyBytes_AsString(bytes));
}

/* Cells(what `_cell` gave), for unpickling. */
static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O!", &PyTuple_Type, &given))
        return NULL;
    OWNED PyObject *object = cells_hand_over(&(Cells){0}, type);
    CellsObject *self = (CellsObject *)object;
    for (; self && self->length < PyTuple_Size(given); self->length++)
        if (!add_object(&self->cells, PyTuple_GetItem(given, self->length)) || PyErr_Occurred())
            return PyErr_Occurred() ? NULL : PyErr_NoMemory();
    return Py_XNewRef(object);
}

static PyObject *span(PyObject *type, PyObject *arguments) {
    long long first;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "Ln", &first, &count))
        return NULL;
    __attribute__((cleanup(cells_free))) Cells cells = {0};
    if (!cells_reserve(&cells, (size_t)count))
        return PyErr_NoMemory();
    for (; cells.count < (size_t)count; cells.count++)
        cells.items[cells.count] = (int64_t)((uint64_t)first + cells.count);
    return cells_hand_over(&cells, (PyTypeObject *)type);
}

static PyObject *are_integers(PyObject *self, PyObject *unused) {
    (void)unused;
    return PyBool_FromLong(!((CellsObject *)self)->cells.kinds);
}

static int get_buffer(PyObject *object, Py_buffer *view, int flags) {
    static int64_t nothing;
    CellsObject *self = (CellsObject *)object;
    if (self->cells.kinds) {
        view->obj = NULL;
        PyErr_SetString(PyExc_BufferError, "the column holds more than integers of 64 bits");
        return -1;
    }
    if (PyBuffer_FillInfo(view, object, self->length ? self->cells.items : &nothing,
                          self->length * (Py_ssize_t)sizeof nothing, 0, flags) != 0)
        return -1;
    view->itemsize = sizeof nothing;
    /* NumPy's int64 is whichever of the two comes first. */
    view->format = !(flags & PyBUF_FORMAT) ? NULL : sizeof(long) == sizeof nothing ? "l" : "q";
    view->shape = flags & PyBUF_ND ? &self->length : NULL;
    return 0;
}

static PyMethodDef methods[] = {{"_cell", cell, METH_O, NULL},
                                {"_are_integers", are_integers, METH_NOARGS, NULL},
                                {"_span", span, METH_VARARGS | METH_CLASS, NULL},
                                {0}};

static PyType_Slot slots[] = {SLOT(tp_new, create),     SLOT(tp_dealloc, dealloc),
                              SLOT(sq_length, length),  SLOT(bf_getbuffer, get_buffer),
                              {Py_tp_methods, methods}, {0}};

PyType_Spec cells_spec = {"zermelo._lib.native.Cells", sizeof(CellsObject), 0,
                          Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
