/* Zermelo: an exact solver for two-player games of perfect information.
 *
 * A question is the words that follow `zermelo` on a command line:
 *
 *     zm_solver *solver = zm_new();
 *     if (zm_ask(solver, "count paper-strip n=1..1e6") == ZM_OK)
 *         puts(zm_field(solver, "count"));
 *     else
 *         puts(zm_error(solver));
 *     zm_free(solver);
 *
 * Ownership. The solver owns every string that it returns. A string lasts until the next question
 * or zm_free; one that is given to a callback, or asked for in one, lasts until that returns.
 *
 * Threads. A solver serves one thread at a time, zm_cancel aside. Solvers share nothing, so many
 * may run at once. Callbacks run on the thread that asked, and must not ask the same solver.
 *
 * The library never prints, exits or installs a signal handler.
 */
#ifndef ZERMELO_H
#define ZERMELO_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define ZM_API __attribute__((visibility("default")))
#else
#define ZM_API
#endif

/* How a question ended. The numbers are the command's exit codes. */
typedef enum zm_status {
    ZM_OK = 0,        /* answered; the claim holds; the certificate is valid */
    ZM_NO = 1,        /* the claim is false; the certificate is invalid; no formula fits */
    ZM_BAD_INPUT = 2, /* bad usage or input, an error in the rules included */
    ZM_LIMIT = 3      /* no answer: a budget, a limit, zm_cancel or the system stopped the work */
} zm_status;

typedef struct zm_solver zm_solver;

ZM_API const char *zm_version(void);

/* Returns NULL if there is no memory. */
ZM_API zm_solver *zm_new(void);
ZM_API void zm_free(zm_solver *solver);

/* Answers a question. Blanks separate its words, and '...' or "..." keeps a word together. */
ZM_API zm_status zm_ask(zm_solver *solver, const char *question);

/* The same, for words that are already apart. */
ZM_API zm_status zm_ask_words(zm_solver *solver, int count, const char *const words[]);

/* What the command would have printed. Empty if a zm_on_output callback took it. */
ZM_API const char *zm_answer(const zm_solver *solver);

/* A parameter or field of the latest row, by its name in JSON, as text: "first", "852938",
 * "[3,4,5]". NULL if the row has no such name, or no value for it. */
ZM_API const char *zm_field(zm_solver *solver, const char *name);

/* Why the last question got ZM_BAD_INPUT or ZM_LIMIT: the place, the cause and the fix. */
ZM_API const char *zm_error(const zm_solver *solver);

/* The command's exit code for the last question. It equals the status, but is 0 where the output
 * callback stopped the work with EPIPE, and the system's own where `judge` served testlib or
 * Kattis.
 */
ZM_API int zm_exit_code(const zm_solver *solver);

/* Stops the running question with ZM_LIMIT, or else the next one. It may be called from any
 * thread and from a signal handler. */
ZM_API void zm_cancel(zm_solver *solver);

/* Callbacks. Each gets `user` back, and NULL removes one. */

/* Takes the answer's bytes as they come. Returns 0, or an errno value to stop with ZM_LIMIT. */
typedef int zm_output_fn(void *user, const char *bytes, size_t size);
ZM_API void zm_on_output(zm_solver *solver, zm_output_fn *callback, void *user);

/* Is told of each row, to read with zm_field. Returns 0, or else stops with ZM_LIMIT.
 * While it is set, zm_answer collects nothing, so a table of any length needs no memory. */
typedef int zm_row_fn(void *user, zm_solver *solver);
ZM_API void zm_on_row(zm_solver *solver, zm_row_fn *callback, void *user);

/* Stands for standard input, which is empty without it. Returns the number of bytes stored, 0 at
 * the end, or a negated errno value. After -EINTR the budgets are checked and it is asked again. */
typedef ptrdiff_t zm_input_fn(void *user, char *bytes, size_t room);
ZM_API void zm_on_input(zm_solver *solver, zm_input_fn *callback, void *user);

/* Reads a person's line in `play`, in place of the input. Returns it, or NULL at the end. */
typedef const char *zm_prompt_fn(void *user, const char *prompt);
ZM_API void zm_on_prompt(zm_solver *solver, zm_prompt_fn *callback, void *user);

/* Takes what is not the answer, such as a warning or a rules file's `print`, without a newline. */
typedef void zm_note_fn(void *user, const char *text);
ZM_API void zm_on_note(zm_solver *solver, zm_note_fn *callback, void *user);

/* Is told some times a second how work that has lasted a second is going: `done` of `total`
 * `units`. The total is 0 where it is not known. */
typedef void zm_progress_fn(void *user, const char *units, double done, double total);
ZM_API void zm_on_progress(zm_solver *solver, zm_progress_fn *callback, void *user);

/* Says that the answer goes to a terminal of this size, and whether colour is welcome. */
ZM_API void zm_set_terminal(zm_solver *solver, int columns, int rows, int colour);

#ifdef __cplusplus
}
#endif

#endif
