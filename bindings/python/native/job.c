#include "job.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

/* Rules may ask another game, and so on. Each level takes far more stack than Python allows for. */
enum { DEEPEST = 16 };
static _Thread_local int depth;

void job_fail(Job *job) {
    if (job_has_failed(job))
        PyErr_Clear();
    else
        PyErr_Fetch(&job->error[0], &job->error[1], &job->error[2]);
    zm_cancel(job->solver);
}

/* Returns false with an exception. */
typedef bool Errand(Job *job, const void *argument);

static void wait_for_ever(void *unused) {
    (void)unused;
    for (;;)
        pause();
}

/* Once the interpreter is exiting, it ends any daemon thread that wants the GIL. The library's own
 * threads still use this one's stack, so it waits for the process to end instead. */
static void run_errand(Job *job, Errand *errand, const void *argument) {
    pthread_cleanup_push(wait_for_ever, NULL);
    job_hold_gil(job);
    if (!job_has_failed(job) && !errand(job, argument))
        job_fail(job);
    if (!job->rules_running)
        job->released = PyEval_SaveThread();
    pthread_cleanup_pop(0);
}

static bool pass_note(Job *job, const void *text) {
    OWNED PyObject *note = text_decode(text, strlen(text));
    OWNED PyObject *result = note ? PyObject_CallFunctionObjArgs(job->note, note, NULL) : NULL;
    return result;
}

static void on_note(void *job, const char *text) { run_errand(job, pass_note, text); }

static bool run_signal_handlers(Job *job, const void *unused) {
    (void)job, (void)unused;
    return PyErr_CheckSignals() == 0;
}

static void on_progress(void *user, const char *units, double done, double total) {
    (void)units, (void)done, (void)total;
    Job *job = user;
    if (job->is_on_main_thread || !job->released)
        run_errand(job, run_signal_handlers, NULL);
}

typedef struct Reading {
    char *bytes;
    size_t room, *size;
} Reading;

static bool read_input(Job *job, const void *argument) {
    const Reading *reading = argument;
    char *bytes;
    Py_ssize_t size = 0;
    while (!job->chunk || job->chunk_used == (size_t)PyBytes_Size(job->chunk)) {
        Py_CLEAR(job->chunk);
        job->chunk_used = 0;
        if (!(job->chunk = PyIter_Next(job->input)))
            return !PyErr_Occurred();
    }
    if (PyBytes_AsStringAndSize(job->chunk, &bytes, &size) != 0)
        return false;
    size_t left = (size_t)size - job->chunk_used;
    *reading->size = left < reading->room ? left : reading->room;
    memcpy(reading->bytes, bytes + job->chunk_used, *reading->size);
    job->chunk_used += *reading->size;
    return true;
}

static ptrdiff_t on_input(void *job, char *bytes, size_t room) {
    size_t size = 0;
    run_errand(job, read_input, &(Reading){bytes, room, &size});
    return job_has_failed(job) ? -EIO : (ptrdiff_t)size;
}

bool job_begin(Job *job) {
    if (depth == DEEPEST) {
        PyErr_Format(PyExc_RecursionError,
                     "rules have asked other games %d deep: yield moves, and let one game search",
                     DEEPEST);
        return false;
    }
    if (job->is_on_main_thread) {
        interrupt_begin(&job->interrupt, job->solver);
        if (PyErr_CheckSignals() != 0) /* one that came just before */
            job_fail(job);
    }
    depth++;
    zm_on_note(job->solver, on_note, job);
    zm_on_progress(job->solver, on_progress, job);
    zm_on_input(job->solver, job->input ? on_input : NULL, job);
    job->released = PyEval_SaveThread();
    return true;
}

static PyObject *describe(const zm_solver *solver, zm_status status) {
    const char *text = status == ZM_OK || status == ZM_NO ? zm_answer(solver) : zm_error(solver);
    return Py_BuildValue("(iNyL)", (int)status, text_decode(text, strlen(text)),
                         zm_error_file(solver), (long long)zm_error_line(solver));
}

PyObject *job_end(Job *job, zm_status status) {
    job_hold_gil(job);
    depth--;
    zm_on_row(job->solver, NULL, NULL);
    zm_on_note(job->solver, NULL, NULL);
    zm_on_progress(job->solver, NULL, NULL);
    zm_on_input(job->solver, NULL, NULL);
    Py_CLEAR(job->chunk);
    bool was_interrupted = job->is_on_main_thread && interrupt_end(&job->interrupt);
    PyObject *result = job_has_failed(job) ? NULL : describe(job->solver, status);
    /* A cancellation that came too late would stop the next question, so this one takes it. */
    if (was_interrupted || job_has_failed(job))
        zm_ask(job->solver, "games");
    if (job_has_failed(job))
        PyErr_Restore(job->error[0], job->error[1], job->error[2]);
    else if (result && PyErr_CheckSignals() != 0)
        Py_CLEAR(result);
    return result;
}
