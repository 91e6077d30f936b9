#include "support/ask.h"

#include "api/solver_handle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NOTES_SIZE = 1 << 16 };

static zm_solver *solver;
static char notes[NOTES_SIZE];

static ptrdiff_t give_input(void *user, char *bytes, size_t room) {
    const char **input = user;
    size_t size = *input ? strnlen(*input, room) : 0;
    if (size) {
        memcpy(bytes, *input, size);
        *input += size;
    }
    return (ptrdiff_t)size;
}

static void take_note(void *user, const char *text) {
    (void)user;
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof notes - used, "%s\n", text);
}

static void free_solver(void) { zm_free(solver); }

Reply ask_with(const char *input, const char *format, ...) {
    static const char *unread;
    char *question;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&question, format, arguments) >= 0);
    va_end(arguments);
    char *input_copy = input ? strdup(input) : NULL; /* it may be the last answer */
    if (!solver) {
        solver = zm_new();
        assert_non_null(solver);
        atexit(free_solver);
    }
    solver_forget(solver);
    size_t leaked = atomic_exchange(&solver_budget(solver)->memory_used, 0);
    solver_budget(solver)->host.search_tuning = present_tuning();
    unread = input_copy;
    notes[0] = '\0';
    zm_on_input(solver, give_input, &unread);
    zm_on_note(solver, take_note, NULL);
    zm_status status = zm_ask(solver, question);
    free(input_copy);
    free(question);
    if (leaked)
        fail_msg("the question before this one leaked %zu bytes", leaked);
    return (Reply){status, zm_answer(solver), zm_error(solver), notes, solver};
}

Reply expect_reply(Reply reply, zm_status status, const char *part, const char *file, int line) {
    if (reply.status != status) {
        print_error("status %d, expected %d: %s%s\n", reply.status, status, reply.answer,
                    reply.error);
        _fail(file, line);
    }
    expect_part(reply.error, part, file, line);
    return reply;
}

const char *reply_field(Reply reply, const char *name) {
    const char *value = zm_field(reply.solver, name);
    return value ? value : "null";
}
