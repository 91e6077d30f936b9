/* Rules as Python functions: the library's callbacks, which call them. */
#pragma once

#include "job.h"
#include "positions.h"

/* All but the first may be None. RESULT turns what `over` returned into a zm_result. */
typedef enum Function { MOVES, START, OVER, KEY, SHOW, SPELL, RESULT, FUNCTION_COUNT } Function;

/* It starts as zero bytes. */
typedef struct Rules {
    Job *job; /* the one that is running */
    PyObject *functions[FUNCTION_COUNT];
    int arity;        /* how many arguments a position is, or -1 for any number */
    bool passes_turn; /* as a last argument */
    bool is_scored;
    PyObject *shapes; /* bytes: for each parameter twice its depth of lists, plus 1 for text */
    Coder coder;
    PyObject *text; /* that the library was last given */
} Rules;

/* Reads the tuple that native.pyi describes. The callbacks borrow its strings. */
bool rules_init(Rules *rules, PyObject *description, zm_callbacks *out);

int rules_traverse(const Rules *rules, visitproc visit, void *arg);
void rules_free(Rules *rules);
