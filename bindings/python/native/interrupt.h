/* Ctrl-C. Python's handler only sets a flag, which no Python code looks at while the library works.
 * So for that time a handler of ours stands before it, and cancels the question. */
#pragma once

#include "native.h"

typedef struct Interrupt {
    zm_solver *outer; /* whose callback asked this question, or NULL */
    unsigned signals_before;
} Interrupt;

/* Call both on Python's main thread. The second tells whether the solver may have been cancelled.
 */
void interrupt_begin(Interrupt *interrupt, zm_solver *solver);
bool interrupt_end(const Interrupt *interrupt);
