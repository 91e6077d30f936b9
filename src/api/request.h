/* The inside of a zm_request. It owns every string and value in it. */
#pragma once

#include "api/solver_handle.h"

struct zm_request {
    zm_solver *solver;
    const Verb *verb;
    Options options;
    /* The first place is for the name of an open game, and the operands follow. */
    const char **operands;
    size_t operand_count, operand_room;
    Assignment *assignments;
    size_t assignment_count, assignment_room;
    bool is_running, is_freed;
};

/* These work in the solver's `calls`, and leave any error there. */
zm_status request_new(zm_solver *solver, const Verb *verb, zm_request **out);
zm_status request_copy(const zm_request *request, zm_request **out);
zm_status request_add_operand(zm_request *request, const char *operand);

/* A NULL text unsets the option. */
zm_status request_set_option(zm_request *request, const Option *option, const char *text);

/* Adds a copy, even if the name is assigned already: a question then refuses the two. */
zm_status request_add_assignment(zm_request *request, const Assignment *assignment);
