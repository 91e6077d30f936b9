/* One question, from its words to what a verb needs. */
#ifndef QUESTION_QUESTION_H
#define QUESTION_QUESTION_H

#include "base/option.h"
#include "positions/ranges.h"
#include "print/columns.h"
#include "question/output.h"
#include "question/shard/split.h"
#include "question/shard/summary.h"

typedef struct Question Question;

/* The kind of a verb's operands, for shells to complete. */
typedef enum Operands { OPERANDS_GAME, OPERANDS_FILES } Operands;

typedef struct Verb {
    const char *name;
    const char *summary;  /* one short line, in lower case, for the list of verbs */
    const char *usage;    /* what follows the name: "GAME NAME=RANGE ... [OPTION ...]" */
    const char *examples; /* lines of "zermelo ...", each with an optional "  # remark" */
    const char *about;    /* prose; a newline ends a paragraph */
    Operands operands;
    OptionSet options;    /* beside COMMON_OPTIONS */
    const char *formats;  /* its choices of --format, between bars; or NULL */
    bool ranges_in_lists; /* it takes them: see Axis */
    bool needs_range;     /* one position is no question for it */
    zm_status (*run)(Question *question);
    zm_status (*conclude)(Question *question); /* see split.h; or NULL */
    /* The exit code if these words, which follow the verb, get no answer; or -1. May be NULL. */
    int (*failure_code)(const char *const *words, size_t count);
} Verb;

/* The option as this verb takes it. `verb` may be NULL. */
static inline Option verb_option(const Verb *verb, OptionId id) {
    Option option = option_table[id];
    if (id == OPTION_FORMAT && verb && verb->formats)
        option.value = verb->formats;
    return option;
}

typedef struct Terminal {
    int columns, rows; /* 0 if the answer does not go to one */
    bool colour;
} Terminal;

/* Whoever runs the verb frees all that is here, and calls the game's `finish`. */
struct Question {
    Context *context;
    const Verb *verb;
    const char *const *words; /* as typed, after the verb */
    size_t word_count;
    Options options;
    const char **operands; /* the words that are no option and no NAME=VALUE */
    size_t operand_count;
    Assignment *assignments;
    size_t assignment_count;
    GameRequest request; /* from the options and assignments; the name is the first operand */
    Game *game;
    Ranges ranges;
    uint64_t bound; /* a bit for each parameter that was given */
    Output output;
    Summary summary;
    Split *split;
    Text held; /* the bytes of options that came from a file */
    Terminal terminal;
    bool finished;
    int exit_code; /* if not -1, it replaces the status as the exit code */
};

/* Opens the game that the only operand names, and refuses options that it does not take. */
zm_status question_game(Question *question);

/* Each opens the game if it is not open, and reads the assignments into `ranges`. */

/* One position, in `ranges.values`. */
zm_status question_position(Question *question);

/* Ranges, cut to the shard's slice. */
zm_status question_ranges(Question *question);

/* Single values for some of the parameters, as `bound` then tells. */
zm_status question_some_values(Question *question);

/* Lifts the game's default move limit, which is a rule of judged matches and not of the game. */
void question_allow_endless_play(Question *question);

/* The format of rows that --format or --json chooses. */
Format question_format(const Question *question);

/* Tells the game what is about to be solved. */
zm_status question_prepare(Question *question, FieldSet wanted);

/* Calls the game's `finish`, unless that was done. A verb need not. */
zm_status question_finish(Question *question);

/* With --stats, the game's figures; otherwise none. */
zm_status question_figures(Question *question, Figures *out);

/* Sends figures to the host as notes, one a line. */
zm_status note_figures(Context *context, const Figures *figures);

/* Both of those. */
zm_status question_note_figures(Question *question);

#endif
