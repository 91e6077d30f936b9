/* zermelo.move and zermelo.parts: what rules yield when a position alone does not say enough. */
#pragma once

#include "native.h"

typedef struct Move {
    PyVarObject base; /* its size is the number of parts */
    int64_t gain, prefer;
    bool has_gain, again;
    PyObject *name; /* a str, or NULL */
    PyObject *parts[];
} Move;

extern PyMethodDef move_functions[];
bool moves_prepare(void);
