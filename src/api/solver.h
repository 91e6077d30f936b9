/* The inside of the public handle, for tests. */
#ifndef API_SOLVER_H
#define API_SOLVER_H

#include "base/context.h"

Budget *solver_budget(zm_solver *solver);

/* Frees what the solver keeps of the last question, after which it has no memory in use. */
void solver_forget(zm_solver *solver);

#endif
