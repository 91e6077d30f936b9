/* One call of the library, with the GIL released, and the ways back into Python from inside it. */
#pragma once

#include "interrupt.h"

typedef struct Job {
    zm_solver *solver;
    PyObject *note;  /* takes each note */
    PyObject *input; /* an iterator of bytes that stands for standard input, or NULL */
    bool is_on_main_thread;

    PyThreadState *released; /* NULL while the GIL is held */
    int rules_running;       /* calls of Python rules that have not returned */
    PyObject *error[3];      /* the first exception, as PyErr_Fetch gives it */
    PyObject *chunk;         /* of the input */
    size_t chunk_used;
    Interrupt interrupt;
} Job;

/* Starts a job whose first four members are set, and releases the GIL. If it returns false, an
 * exception is set and nothing is to be ended. */
bool job_begin(Job *job);

/* Takes the GIL back, and removes all callbacks. Returns (status, the answer or else the error,
 * file, line), or raises what Python code raised meanwhile, whatever the status. */
PyObject *job_end(Job *job, zm_status status);

/* Python rules take the GIL at their first call and keep it, since to pass it on at each position
 * would cost milliseconds among busy threads. A report of progress releases it again. */
static inline void job_hold_gil(Job *job) {
    if (job->released)
        PyEval_RestoreThread(job->released);
    job->released = NULL;
}

/* Keeps the exception that is set, and cancels the question. */
void job_fail(Job *job);
static inline bool job_has_failed(const Job *job) { return job->error[0]; }
