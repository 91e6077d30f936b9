/* The inside of a zm_solver, which every other handle belongs to. */
#pragma once

#include "api/rows.h"
#include "question/question.h"

/* Room for a message with each byte escaped, and for text_format's own reserve. */
enum { ESCAPED_SIZE = 4 * 2 * MESSAGE_SIZE + 64 };

struct zm_solver {
    Budget budget;
    Context context; /* of questions */
    Context calls;   /* of all else, which a callback may do in the middle of a question */
    size_t default_memory;
    int default_threads;
    Terminal terminal;
    size_t holders; /* the host, each other handle, and a running question */
    bool is_busy, is_question, is_freed;

    zm_output_fn *output;
    zm_row_fn *row;
    zm_note_fn *note;
    void *output_user, *row_user, *note_user;

    int exit_code;
    bool pipe_closed, host_stopped;
    Text answer;
    LatestRow latest;
    LatestRow previous;   /* lasts through a question, which may have been given its strings */
    size_t memory_before; /* what open games and other handles held when the work began */
    Error error;
    char escaped_error[ESCAPED_SIZE];
};

void solver_hold(zm_solver *solver);
void solver_release(zm_solver *solver);

/* Starts work that may run a game's code. It refuses to while other work is running, and then
 * nothing is to be ended. Work that `is_question` replaces the last answer. */
zm_status solver_begin(zm_solver *solver, bool is_question);

/* Ends that work with its status, and returns it. The solver may be gone afterwards. */
zm_status solver_end(zm_solver *solver, zm_status status);

static inline bool is_failure(zm_status status) {
    return status == ZM_BAD_INPUT || status == ZM_LIMIT;
}
void solver_set_error(zm_solver *solver, const Error *error);

/* Returns the status of a call that worked in `calls`, and hands the host its error, if any. */
static inline zm_status solver_report(zm_solver *solver, zm_status status) {
    if (is_failure(status))
        solver_set_error(solver, &solver->calls.error);
    return status;
}
#define refuse_call(solver, ...) solver_report(solver, fail_input(&(solver)->calls, __VA_ARGS__))

/* An output that leads to the solver's callbacks. */
Output solver_output(zm_solver *solver);

/* Whether a question that ends so should leave its game's memo in memory. One that met a limit of
 * its own making should not, or the next would meet it too. */
bool solver_keeps_memo(const zm_solver *solver, zm_status status);

/* Frees what the solver keeps of the last question. */
void solver_forget(zm_solver *solver);

static inline Budget *solver_budget(zm_solver *solver) { return &solver->budget; }
