#include "api/solver_handle.h"

#include "base/escape.h"
#include "base/memory.h"
#include "lua/sandbox.h"

#include <errno.h>
#include <stdlib.h>

const char *zm_version(void) { return ZERMELO_VERSION; }

/* Messages quote users' text, so control codes are taken out where they leave the library. */
static void escape_into(char *buffer, const char *message) {
    Text text = {.bytes = buffer, .room = ESCAPED_SIZE};
    buffer[0] = '\0';
    escape_terminal(&text, message, true);
}

static void pass_note(void *user, const char *note) {
    zm_solver *solver = user;
    char escaped[ESCAPED_SIZE];
    escape_into(escaped, note);
    if (solver->note)
        solver->note(solver->note_user, escaped);
}

zm_solver *zm_new(void) {
    zm_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return NULL;
    context_init(&solver->context, &solver->budget);
    context_fork(&solver->calls, &solver->context);
    solver->holders = 1;
    solver->default_memory = solver->budget.memory_limit;
    solver->default_threads = solver->context.threads;
    solver->budget.host.note = pass_note;
    solver->budget.host.note_user = solver;
    solver->answer = text_new(&solver->context);
    return solver;
}

void solver_forget(zm_solver *solver) {
    text_free(&solver->answer);
    latest_row_clear(&solver->latest);
}

void solver_hold(zm_solver *solver) { solver->holders++; }

void solver_release(zm_solver *solver) {
    if (--solver->holders)
        return;
    solver_forget(solver);
    free(solver);
}

void zm_free(zm_solver *solver) {
    if (!solver)
        return;
    /* What the callbacks were given may go with it, while a game or a question still holds it. */
    solver->is_freed = true;
    solver->output = NULL;
    solver->row = NULL;
    solver->note = NULL;
    solver->budget.host.progress = NULL;
    zm_cancel(solver);
    solver_release(solver);
}

static zm_status take_output(void *user, const char *bytes, size_t size) {
    zm_solver *solver = user;
    if (solver->output) {
        int cause = solver->output(solver->output_user, bytes, size);
        solver->pipe_closed |= cause == EPIPE;
        solver->host_stopped |= cause != 0;
        return cause ? fail_limit(&solver->context, OUTPUT_REFUSED ": %s", strerror(cause)) : ZM_OK;
    }
    if (!solver->row)
        text_add_bytes(&solver->answer, bytes, size);
    return text_status(&solver->answer);
}

static zm_status take_row(void *user, const char *const *names, const Value *cells, size_t count,
                          bool last) {
    zm_solver *solver = user;
    if (last)
        return latest_row_keep(&solver->context, &solver->latest, names, cells, count);
    if (!solver->row)
        return ZM_OK;
    latest_row_lend(&solver->latest, names, cells, count);
    solver->host_stopped = solver->row(solver->row_user, solver) != 0;
    if (!latest_row_take_back(&solver->latest))
        return fail_limit(&solver->context,
                          "zm_field ran out of memory: free some, or raise --memory");
    return solver->host_stopped ? fail_limit(&solver->context, "stopped by the row callback")
                                : ZM_OK;
}

Output solver_output(zm_solver *solver) {
    return (Output){.sink = take_output,
                    .sink_user = solver,
                    .pipe_closed = &solver->pipe_closed,
                    .row_sink = take_row,
                    .row_user = solver,
                    .wants_rows = solver->row != NULL};
}

void solver_set_error(zm_solver *solver, const Error *error) {
    solver->error = *error;
    escape_into(solver->escaped_error, error->message);
}

static void clear_error(Error *error) {
    error->message[0] = error->file[0] = '\0';
    error->line = 0;
}

zm_status solver_begin(zm_solver *solver, bool is_question) {
    if (solver->is_freed)
        return refuse_call(solver, "the solver was freed: its handles can only be released");
    if (solver->is_busy)
        return refuse_call(solver, "a callback cannot ask the solver that called it: use another "
                                   "solver, or wait for the answer");
    solver_hold(solver);
    solver->is_busy = true;
    solver->is_question = is_question;
    if (is_question) {
        solver->exit_code = -1;
        solver->previous = solver->latest;
        solver->latest = (LatestRow){0};
        text_free(&solver->answer);
    }
    solver->memory_before = atomic_load(&solver->budget.memory_used);
    solver->budget.started = clock_seconds();
    solver->budget.extra = (Extra){0};
    atomic_store(&solver->budget.memory_peak, 0);
    atomic_store(&solver->budget.text_failed, false);
    solver->context.threads = solver->default_threads;
    solver->context.kernel = kernel_best();
    context_apply_caps(&solver->context);
    clear_error(&solver->context.error);
    solver->pipe_closed = solver->host_stopped = false;
    return ZM_OK;
}

bool solver_keeps_memo(const zm_solver *solver, zm_status status) {
    return status != ZM_LIMIT || solver->host_stopped || context_is_stopped(&solver->context);
}

/* Adds what the code that met the limit could not know. */
static void explain_limit(zm_solver *solver) {
    enum { WORTH_TELLING = 1 << 16 };
    Context *context = &solver->context;
    size_t held = solver->memory_before;
    if (atomic_load(&solver->budget.text_failed) && !strstr(context->error.message, "memory") &&
        !context_is_stopped(context))
        context_say(context, "the work ran out of memory: free some, or raise --memory");
    if (strstr(context->error.message, "--memory") && held > solver->budget.memory_limit / 4 &&
        held > WORTH_TELLING)
        context_amend(context, "%s (open games held %s of it: close those that you do not need)",
                      context->error.message, size_text((double)held).text);
}

zm_status solver_end(zm_solver *solver, zm_status status) {
    Context *context = &solver->context;
    if (status == ZM_LIMIT)
        explain_limit(solver);
    latest_row_clear(&solver->previous);
    if (!is_failure(status))
        clear_error(&context->error);
    else if (solver->is_question)
        latest_row_clear(&solver->latest);
    solver_set_error(solver, &context->error);
    if (solver->exit_code < 0)
        solver->exit_code = (int)status;
    sandbox_end_question(&solver->budget);
    solver->budget.memory_limit = solver->default_memory;
    solver->budget.time_limit = 0;
    atomic_store(&solver->budget.cancelled, false);
    solver->is_busy = false;
    solver_release(solver);
    return status;
}

const char *zm_answer(const zm_solver *solver) { return text_string(&solver->answer); }
const char *zm_error(const zm_solver *solver) { return solver->escaped_error; }
const char *zm_error_file(const zm_solver *solver) {
    return *solver->error.file ? solver->error.file : NULL;
}
int64_t zm_error_line(const zm_solver *solver) { return (int64_t)solver->error.line; }
int zm_exit_code(const zm_solver *solver) { return solver->exit_code; }
void zm_cancel(zm_solver *solver) { atomic_store(&solver->budget.cancelled, true); }
void zm_confine(zm_solver *solver) { solver->budget.host.is_confined = true; }

void zm_set_limits(zm_solver *solver, size_t bytes, double seconds, int threads) {
    solver->budget.host.most_memory = bytes;
    solver->budget.host.most_seconds = seconds;
    solver->budget.host.most_threads = threads;
}

void zm_on_output(zm_solver *solver, zm_output_fn *callback, void *user) {
    solver->output = callback;
    solver->output_user = user;
}

void zm_on_row(zm_solver *solver, zm_row_fn *callback, void *user) {
    solver->row = callback;
    solver->row_user = user;
}

void zm_on_note(zm_solver *solver, zm_note_fn *callback, void *user) {
    solver->note = callback;
    solver->note_user = user;
}

void zm_on_input(zm_solver *solver, zm_input_fn *callback, void *user) {
    solver->budget.host.input = callback;
    solver->budget.host.input_user = user;
}

void zm_on_send(zm_solver *solver, zm_send_fn *callback, void *user) {
    solver->budget.host.send = callback;
    solver->budget.host.send_user = user;
}

void zm_on_prompt(zm_solver *solver, zm_prompt_fn *callback, void *user) {
    solver->budget.host.prompt = callback;
    solver->budget.host.prompt_user = user;
}

void zm_on_progress(zm_solver *solver, zm_progress_fn *callback, void *user) {
    solver->budget.host.progress = callback;
    solver->budget.host.progress_user = user;
}

void zm_set_terminal(zm_solver *solver, int columns, int rows, int colour) {
    solver->terminal = (Terminal){columns > 0 ? columns : 0, rows > 0 ? rows : 0, colour != 0};
}
