/* What all files of Python's extension module share. The module sees only zermelo.h, and only the
 * stable ABI. It is private: the package's own Python checks the arguments and words the errors. */
#pragma once

#define Py_LIMITED_API 0x030b0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <zermelo.h>

/* Each is set once, as the module is imported. */
extern PyObject *bad_input_error, *wrong_type_error, *limit_error;
extern PyTypeObject *cells_type, *rows_type, *move_type, *solver_type;
extern PyType_Spec cells_spec, rows_spec, move_spec, solver_spec;

/* A table of slots holds functions as data, which POSIX allows and ISO C does not. */
#define SLOT(name, function)                                                                       \
    { Py_##name, __extension__(void *)(function) }

/* For a local that holds a reference, or NULL. */
#define OWNED __attribute__((cleanup(drop_reference)))
static inline void drop_reference(PyObject **object) { Py_XDECREF(*object); }

/* The last step of a tp_dealloc. */
static inline void object_free(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    (__extension__(freefunc) PyType_GetSlot(type, Py_tp_free))(object);
    Py_DECREF(type);
}

/* The library's text is UTF-8, but it may quote a file or a path that is not. */
static inline PyObject *text_decode(const char *text, size_t length) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)length, "surrogateescape");
}
