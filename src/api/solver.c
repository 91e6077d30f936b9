/* The functions of zermelo.h. */
#include "api/solver.h"

#include "base/escape.h"
#include "base/memory.h"
#include "command/words.h"
#include "question/run.h"

#include <errno.h>
#include <stdlib.h>

/* Room for a message with each byte escaped, and for text_format's own reserve. */
enum { ESCAPED_SIZE = 4 * 2 * MESSAGE_SIZE + 64 };

struct zm_solver {
    Budget budget;
    Context context;
    size_t default_memory;
    int default_threads;
    Terminal terminal;

    zm_output_fn *output;
    zm_row_fn *row;
    zm_note_fn *note;
    void *output_user, *row_user, *note_user;

    int exit_code;
    bool pipe_closed;
    Text answer;
    Text fields; /* the latest row: each name and its value, as strings one after another */
    char error[ESCAPED_SIZE];
};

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
    solver->default_memory = solver->budget.memory_limit;
    solver->default_threads = solver->context.threads;
    solver->budget.host.note = pass_note;
    solver->budget.host.note_user = solver;
    solver->answer = solver->fields = text_new(&solver->context);
    return solver;
}

Budget *solver_budget(zm_solver *solver) { return &solver->budget; }

void solver_forget(zm_solver *solver) {
    text_free(&solver->answer);
    text_free(&solver->fields);
}

void zm_free(zm_solver *solver) {
    if (solver)
        solver_forget(solver);
    free(solver);
}

static zm_status take_output(void *user, const char *bytes, size_t size) {
    zm_solver *solver = user;
    if (solver->output) {
        int cause = solver->output(solver->output_user, bytes, size);
        solver->pipe_closed |= cause == EPIPE;
        return cause ? fail_limit(&solver->context, OUTPUT_REFUSED ": %s", strerror(cause)) : ZM_OK;
    }
    if (!solver->row)
        text_add_bytes(&solver->answer, bytes, size);
    return text_status(&solver->answer);
}

static zm_status take_row(void *user, const char *const *names, const Value *cells, size_t count,
                          bool last) {
    zm_solver *solver = user;
    Text *fields = &solver->fields;
    text_cut(fields, 0);
    for (size_t i = 0; i < count; i++) {
        if (cells[i].kind == VALUE_NONE)
            continue;
        text_add_bytes(fields, names[i], strlen(names[i]) + 1);
        if (cells[i].kind == VALUE_TEXT)
            text_add(fields, cells[i].text);
        else
            value_write_json(fields, &cells[i]);
        text_add_char(fields, '\0');
    }
    TRY(text_status(fields));
    if (!last && solver->row && solver->row(solver->row_user, solver) != 0)
        return fail_limit(&solver->context, "stopped by the row callback");
    return ZM_OK;
}

static void begin_question(zm_solver *solver) {
    solver_forget(solver);
    solver->budget.memory_limit = solver->default_memory;
    solver->budget.started = clock_seconds();
    solver->budget.time_limit = 0;
    solver->budget.extra = (Extra){0};
    atomic_store(&solver->budget.memory_peak, 0);
    atomic_store(&solver->budget.text_failed, false);
    solver->context.threads = solver->default_threads;
    solver->context.kernel = kernel_best();
    solver->context.message[0] = solver->error[0] = '\0';
    solver->exit_code = -1;
    solver->pipe_closed = false;
}

static zm_status run_question(zm_solver *solver, const char *const *words, size_t count) {
    Question question = {.context = &solver->context,
                         .output = {.sink = take_output,
                                    .sink_user = solver,
                                    .pipe_closed = &solver->pipe_closed,
                                    .row_sink = take_row,
                                    .row_user = solver,
                                    .wants_rows = solver->row != NULL},
                         .terminal = solver->terminal};
    zm_status status = question_run(&question, words, count);
    solver->exit_code = question.exit_code;
    return status;
}

static zm_status end_question(zm_solver *solver, zm_status status) {
    Context *context = &solver->context;
    if (status == ZM_LIMIT && atomic_load(&solver->budget.text_failed) &&
        !strstr(context->message, "memory") && !context_is_stopped(context))
        context_say(context, "the work ran out of memory: free some, or raise --memory");
    if (status == ZM_BAD_INPUT || status == ZM_LIMIT) {
        escape_into(solver->error, solver->context.message);
        text_free(&solver->fields);
    }
    if (solver->exit_code < 0)
        solver->exit_code = (int)status;
    atomic_store(&solver->budget.cancelled, false);
    return status;
}

zm_status zm_ask_words(zm_solver *solver, int count, const char *const words[]) {
    begin_question(solver);
    return end_question(solver, run_question(solver, words, count > 0 ? (size_t)count : 0));
}

zm_status zm_ask(zm_solver *solver, const char *question) {
    begin_question(solver);
    Words words;
    zm_status status = words_split(&solver->context, question ? question : "", &words);
    if (status == ZM_OK)
        status = run_question(solver, words.words, words.count);
    words_free(&solver->context, &words);
    return end_question(solver, status);
}

const char *zm_answer(const zm_solver *solver) { return text_string(&solver->answer); }
const char *zm_error(const zm_solver *solver) { return solver->error; }
int zm_exit_code(const zm_solver *solver) { return solver->exit_code; }
void zm_cancel(zm_solver *solver) { atomic_store(&solver->budget.cancelled, true); }

const char *zm_field(zm_solver *solver, const char *name) {
    const char *at = text_string(&solver->fields), *end = at + solver->fields.length;
    while (at < end) {
        const char *value = at + strlen(at) + 1;
        if (!strcmp(at, name))
            return value;
        at = value + strlen(value) + 1;
    }
    return NULL;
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
