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
 * A program may also open a game, build a request and read typed rows, with no words to write or
 * parse. That is the second half of this file, and docs/library.md has whole examples.
 *
 * Ownership. The solver owns every string that it returns. A string lasts until the next question
 * or zm_free; one that is given to a callback, or asked for in one, lasts until that returns. A
 * string from a row may be given to that next question.
 *
 * Threads. A solver serves one thread at a time, zm_cancel aside. Solvers share nothing, so many
 * may run at once. Callbacks run on the thread that asked, and must not ask the same solver.
 *
 * The library never prints, exits or installs a signal handler.
 */
#ifndef ZERMELO_H
#define ZERMELO_H

#include <stddef.h>
#include <stdint.h>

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
 * "[3,4,5]". NULL if the row has no such name, or no value for it. An object in a list is named as
 * in "every_move[0]". */
ZM_API const char *zm_field(zm_solver *solver, const char *name);

/* Why the last question, or a call since, got ZM_BAD_INPUT or ZM_LIMIT: the place, the cause and
 * the fix. */
ZM_API const char *zm_error(const zm_solver *solver);

/* The file that this error is in, or NULL; and its line from 1, or 0. */
ZM_API const char *zm_error_file(const zm_solver *solver);
ZM_API int64_t zm_error_line(const zm_solver *solver);

/* From now on the solver opens no file, starts no process and runs no C compiler, whatever it is
 * asked: such a question is ZM_BAD_INPUT. It is for questions from strangers, and is never undone.
 */
ZM_API void zm_confine(zm_solver *solver);

/* The most that any later question, or the opening of a game, may use, whatever its --memory,
 * --time and --threads say. 0 sets no such bound. */
ZM_API void zm_set_limits(zm_solver *solver, size_t bytes, double seconds, int threads);

/* The command's exit code for the last question. It equals the status, with two exceptions. Where
 * the output callback gave EPIPE, it is the verdict that was reached, or 0 for rows that lead to
 * none. Where `judge` served testlib or Kattis, it is the system's own. */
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

/* Takes what an interactor tells its contestant, in place of the output. Returns the number of
 * bytes taken, or a negated errno value: -EINTR, after a short wait at most, if there is no room.
 * A `size` of 0 asks it to close the stream. Without it an interactor waits on a contestant that
 * does not read, and may miss what one prints after its last game. */
typedef ptrdiff_t zm_send_fn(void *user, const char *bytes, size_t size);
ZM_API void zm_on_send(zm_solver *solver, zm_send_fn *callback, void *user);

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

/* ---- The typed library ----
 *
 * Games, requests and matches belong to the solver that made them, and serve its thread. They may
 * be released in any order, even after the solver or in a callback; after zm_free they can only be
 * released. No call keeps a string or a list that it is given. Misuse is ZM_BAD_INPUT, with a
 * message in zm_error, and leaves every handle usable. A call that fails to make a handle sets it
 * to NULL, and releasing NULL does nothing. */

/* An open game. It keeps its memo between questions, and that counts towards their --memory. */
typedef struct zm_game zm_game;

/* Takes any name that the command does: "wythoff", "0.77", or the path of a rules file. */
ZM_API zm_status zm_game_open(zm_solver *solver, const char *name, zm_game **out);

/* Takes the text of a rules file. `name` is for messages, and its ending, .lua or .c, tells the
 * language. */
ZM_API zm_status zm_game_open_source(zm_solver *solver, const char *name, const char *source,
                                     zm_game **out);

ZM_API void zm_game_close(zm_game *game);

/* The game's parameters and settings in order, from 0, and then NULL. Each is spelt as a rules file
 * declares it: "n", "heaps[]", "s:text" or "G:graph". The string lasts as long as the game. */
ZM_API const char *zm_game_parameter(const zm_game *game, size_t index);

/* A verb with its parameters and options. It may be run many times, and on any game. */
typedef struct zm_request zm_request;

ZM_API zm_status zm_request_new(zm_solver *solver, const char *verb, zm_request **out);
ZM_API void zm_request_free(zm_request *request);

/* Each sets a parameter such as "n", or an option such as "--where", in place of any earlier value.
 * A NULL text unsets it. An option with no value, such as "--misere", is set by 1 and unset by 0.
 * An option is checked now, and a parameter when the request is run. Of several ranges, the one
 * that was first set last varies fastest. */
ZM_API zm_status zm_set_integer(zm_request *request, const char *name, int64_t value);
ZM_API zm_status zm_set_range(zm_request *request, const char *name, int64_t low, int64_t high);
ZM_API zm_status zm_set_list(zm_request *request, const char *name, const int64_t *items,
                             size_t count);

/* The text is never read as a number, a range or the name of a file of values. */
ZM_API zm_status zm_set_text(zm_request *request, const char *name, const char *text);

/* Takes a value as a command line has it, such as "x..2*x" or "[[1,2],[3]]". */
ZM_API zm_status zm_set_notation(zm_request *request, const char *name, const char *notation);

/* Adds a word that is no parameter and no option, such as a file for `cops` or `verify`. */
ZM_API zm_status zm_add_operand(zm_request *request, const char *operand);

/* Answers a request, which is a question as zm_ask's is. `game` is NULL if the verb takes none, or
 * if the first operand names it. The answer is the rows that --json would print: zm_on_row is told
 * of each, and the last one stays for the getters below. `plot` and `merge` answer with text, and
 * so need zm_run_with_text. */
ZM_API zm_status zm_run(zm_request *request, zm_game *game);

/* The same, but the answer is also written as the command would print it. */
ZM_API zm_status zm_run_with_text(zm_request *request, zm_game *game);

/* The same as zm_run, but stores one parameter or field of each row in `items`, and the number of
 * rows in `*count`. A truth is 1 or 0; `winner` is 1, 2, or 0 for a draw; and a row without a value
 * has ZM_NO_VALUE. More than `room` rows is ZM_BAD_INPUT. */
#define ZM_NO_VALUE INT64_MIN
ZM_API zm_status zm_fill(zm_request *request, zm_game *game, const char *name, int64_t *items,
                         size_t room, size_t *count);

/* The getters read the latest row. An item of a list is named as in "heaps[0]" or "adj[2][0]". Each
 * gives ZM_NO if the field has no value, and then leaves `*out` alone. zm_field spells a value of
 * any type, those that later releases add included. */
typedef enum zm_type {
    ZM_TYPE_NONE,
    ZM_TYPE_INTEGER, /* of any size: zm_get_integer gives ZM_LIMIT past 64 bits */
    ZM_TYPE_TRUTH,
    ZM_TYPE_TEXT,
    ZM_TYPE_LIST,
    ZM_TYPE_OBJECT /* a row within a row, which zm_field gives as JSON */
} zm_type;

/* The row's names in order, from 0, and then NULL. */
ZM_API const char *zm_field_name(const zm_solver *solver, size_t index);

/* It gives ZM_OK for a field with no value too. */
ZM_API zm_status zm_get_type(zm_solver *solver, const char *name, zm_type *out);
ZM_API zm_status zm_get_integer(zm_solver *solver, const char *name, int64_t *out);
ZM_API zm_status zm_get_truth(zm_solver *solver, const char *name, int *out);
ZM_API zm_status zm_get_text(zm_solver *solver, const char *name, const char **out);
ZM_API zm_status zm_get_length(zm_solver *solver, const char *name, size_t *out);

/* One game being played, move by move. Each call on it is a question, within the budgets of the
 * request that opened it. Moves are written as the verb `play` takes them. */
typedef struct zm_match zm_match;

/* The request's verb is "play", and it gives one position. */
ZM_API zm_status zm_match_open(zm_request *request, zm_game *game, zm_match **out);
ZM_API void zm_match_close(zm_match *match);

/* Makes a row about the present position: `over`, `turn`, `picture`, a `best` move, and the
 * `winner`, `plies` and `score` under best play. `best` never gives up a win or a draw. `plies` has
 * no value where it would cost much to find, and then `best` may not be the quickest win. */
ZM_API zm_status zm_match_look(zm_match *match);

/* Tells zm_on_row of each legal move, up to the request's --moves: the `move`, a `gloss` for
 * people, and the `winner`, `plies` and `score` after it. Costly plies have no value, unless the
 * request sets --fields to plies. */
ZM_API zm_status zm_match_moves(zm_match *match);

/* An illegal move is ZM_BAD_INPUT. A call that fails leaves the position as it was. */
ZM_API zm_status zm_match_play(zm_match *match, const char *move);
ZM_API zm_status zm_match_undo(zm_match *match);

/* Rules as callbacks. Each name means what it does in a rules file: see docs/rules.md. A position
 * is `count` integers. `turn` is 1 or 2 in a partisan game, and otherwise 0. Such a game has no
 * certificates, shards or checkpoints, since no file can hold its rules. */
typedef struct zm_moves zm_moves;

/* A loss or a win is that of the player to move. The last two are wins(1) and wins(2). */
typedef enum zm_result {
    ZM_PLAY_ON,
    ZM_LOSS,
    ZM_WIN,
    ZM_DRAW,
    ZM_FIRST_WINS,
    ZM_SECOND_WINS
} zm_result;

/* Start from zero bytes: only `size`, `params` and `moves` are required. Each callback returns 0,
 * or else stops the question with ZM_BAD_INPUT. It must depend on its arguments alone. */
typedef struct zm_callbacks {
    size_t size; /* sizeof(zm_callbacks), so that later releases can add to it */
    void *user;
    /* "x y", "heaps[]" or "s:text": their integers and bytes, in order, are the first position. */
    const char *params;
    const char *players[2];
    int partisan, scored;
    zm_result stuck, endless; /* ZM_PLAY_ON leaves the default */
    int (*moves)(void *user, const int64_t *p, int count, int turn, zm_moves *out);
    int (*over)(void *user, const int64_t *p, int count, int turn, zm_result *out);
    /* Takes the parameters' integers, and gives another first position, as one move. */
    int (*start)(void *user, const int64_t *p, int count, zm_moves *out);
    /* If set, each list and each text reaches `start` as its length and then its items. */
    int with_lengths;
    /* Gives the position's key, as one move. */
    int (*key)(void *user, const int64_t *p, int count, int turn, zm_moves *out);
    /* Each gives text, which must last until the next callback. `show` draws the position for
     * people. `spell` stands in for its integers, in messages and in the names of moves. */
    int (*show)(void *user, const int64_t *p, int count, int turn, const char **out);
    int (*spell)(void *user, const int64_t *p, int count, const char **out);
} zm_callbacks;

/* `name` is for messages. The callbacks are copied, and `user` must outlive the game's matches. */
ZM_API zm_status zm_game_open_callbacks(zm_solver *solver, const char *name,
                                        const zm_callbacks *callbacks, zm_game **out);

/* Starts a move to a position. It returns 0, or else 1 once no more moves are wanted: the callback
 * may then return 0 at once, and no budget can stop it in any other way. A fault is reported after
 * the callback returns. `out` lasts until then. */
ZM_API int zm_move(zm_moves *out, const int64_t *p, int count);

/* Each adds to that move: a further part of a sum, points for the mover, another turn, a name. */
ZM_API void zm_move_plus(zm_moves *out, const int64_t *p, int count);
ZM_API void zm_move_gain(zm_moves *out, int64_t points);
ZM_API void zm_move_again(zm_moves *out);
ZM_API void zm_move_name(zm_moves *out, const char *name);

/* A hint about that move: those with a greater `x` are tried first. It is 0 if not given. */
ZM_API void zm_move_prefer(zm_moves *out, int64_t x);

#ifdef __cplusplus
}
#endif

#endif
