#include "positions.h"

enum { DEEPEST = 200 };

bool coder_init(Coder *coder) {
    return (coder->objects = PyList_New(0)) && (coder->places = PyDict_New());
}

void coder_free(Coder *coder) {
    Py_CLEAR(coder->objects);
    Py_CLEAR(coder->places);
    PyMem_Free(coder->words);
}

static bool grow(Coder *coder) {
    size_t room = 2 * (size_t)coder->room + 16;
    int64_t *words = room < INT_MAX ? PyMem_Realloc(coder->words, room * sizeof *words) : NULL;
    if (!words)
        return PyErr_NoMemory();
    coder->words = words;
    coder->room = (int)room;
    return true;
}

static inline bool add_word(Coder *coder, int64_t word) {
    if (coder->count == coder->room && !grow(coder))
        return false;
    coder->words[coder->count++] = word;
    return true;
}

static bool add_from_table(Coder *coder, PyObject *object) {
    if (Py_TYPE(object) == move_type)
        return PyErr_Format(wrong_type_error, "move() or parts() is inside a position, where it "
                                              "means nothing: yield it by itself");
    PyObject *known = PyDict_GetItemWithError(coder->places, object);
    if (known)
        return add_word(coder, OBJECT_MARK + PyLong_AsLongLong(known));
    if (PyErr_Occurred() && PyType_GetSlot(Py_TYPE(object), Py_tp_hash) ==
                                __extension__(void *) PyObject_HashNotImplemented) {
        PyErr_Clear();
        PyErr_Format(wrong_type_error,
                     "a position must be hashable, and %.60R is not: use tuples, strings, "
                     "frozensets or a frozen dataclass",
                     object);
    }
    if (PyErr_Occurred())
        return false;
    Py_ssize_t index = PyList_Size(coder->objects);
    OWNED PyObject *place = PyLong_FromSsize_t(index);
    return place && PyList_Append(coder->objects, object) == 0 &&
           PyDict_SetItem(coder->places, object, place) == 0 &&
           add_word(coder, OBJECT_MARK + index);
}

static bool add_other(Coder *coder, PyObject *object, int depth);

static inline bool add(Coder *coder, PyObject *object, int depth) {
    if (!PyLong_CheckExact(object))
        return add_other(coder, object, depth);
    int overflow;
    int64_t integer = PyLong_AsLongLongAndOverflow(object, &overflow);
    return overflow || integer < LEAST_PLAIN ? add_from_table(coder, object)
                                             : add_word(coder, integer);
}

static inline bool add_items(Coder *coder, PyObject *tuple, int depth) {
    for (Py_ssize_t i = 0; i < Py_SIZE(tuple); i++)
        if (!add(coder, PyTuple_GetItem(tuple, i), depth))
            return false;
    return true;
}

/* A list is taken as a tuple, a set as a frozenset, and an integer of NumPy's as an int. */
static bool add_other(Coder *coder, PyObject *object, int depth) {
    if (depth == DEEPEST)
        return PyErr_Format(bad_input_error,
                            "a position has lists or tuples nested %d deep: flatten it", DEEPEST);
    if (PyTuple_CheckExact(object))
        return add_word(coder, TUPLE_MARK + Py_SIZE(object)) && add_items(coder, object, depth + 1);
    OWNED PyObject *plain = NULL;
    if (PyList_CheckExact(object))
        plain = PyList_AsTuple(object);
    else if (Py_TYPE(object) == &PySet_Type)
        plain = PyFrozenSet_New(object);
    else if (PyIndex_Check(object) && !PyLong_Check(object) && !PySequence_Check(object))
        plain = PyNumber_Index(object);
    else
        return add_from_table(coder, object);
    return plain && add(coder, plain, depth);
}

bool coder_add(Coder *coder, PyObject *object) { return add(coder, object, 0); }
bool coder_add_items(Coder *coder, PyObject *tuple) { return add_items(coder, tuple, 0); }

static PyObject *read_tuple(const Coder *coder, const int64_t **at, Py_ssize_t count, int spare) {
    PyObject *tuple = PyTuple_New(count + spare);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        int64_t word = *(*at)++;
        PyObject *item = word >= LEAST_PLAIN ? PyLong_FromLongLong(word)
                         : word < OBJECT_MARK
                             ? read_tuple(coder, at, word - TUPLE_MARK, 0)
                             : Py_XNewRef(PyList_GetItem(coder->objects, word - OBJECT_MARK));
        if (!item || PyTuple_SetItem(tuple, i, item) != 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *coder_read(const Coder *coder, const int64_t *words, int count, int spare) {
    int64_t outermost = count;
    for (int i = 0; i < count; i++)
        outermost -= words[i] < OBJECT_MARK ? words[i] - TUPLE_MARK : 0;
    /* A message quotes only the start of a long position. Then this counts whole objects only. */
    return read_tuple(coder, &words, outermost > 0 ? outermost : 0, spare);
}
