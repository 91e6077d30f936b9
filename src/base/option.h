/* The one table of options, from which come the parser, the help, the man page and completions. */
#ifndef BASE_OPTION_H
#define BASE_OPTION_H

#include "base/context.h"

typedef enum OptionId {
    OPTION_CASES,
    OPTION_AFTER,
    OPTION_MOVES,
    OPTION_CERTIFICATE,
    OPTION_WINNER,
    OPTION_COUNT,
    OPTION_WHERE,
    OPTION_SUM,
    OPTION_MOD,
    OPTION_COPIES,
    OPTION_UNORDERED,
    OPTION_LIMIT,
    OPTION_CLAIM,
    OPTION_FIELD,
    OPTION_PROGRAM,
    OPTION_TIME_LIMIT,
    OPTION_TRUST_RULES,
    OPTION_SIDE,
    OPTION_MACHINE,
    OPTION_MOVE_LIMIT,
    OPTION_ROUNDS,
    OPTION_SEED,
    OPTION_TRANSCRIPT,
    OPTION_AS,
    OPTION_TESTSET,
    OPTION_GROUP,
    OPTION_WRAP,
    OPTION_TITLE,
    OPTION_SIZE,
    OPTION_THROTTLING,
    OPTION_INPUT,
    OPTION_DIRECTED,
    OPTION_UNDIRECTED,
    OPTION_KEEP_GOING,
    OPTION_FIELDS,
    OPTION_FORMAT,
    OPTION_JSON,
    OPTION_STATS,
    OPTION_MISERE,
    OPTION_VARIANT,
    OPTION_AUDIT,
    OPTION_SHARD,
    OPTION_OWN_INPUT,
    OPTION_OUTPUT, /* this and those after it are options of every verb */
    OPTION_METHOD,
    OPTION_THREADS,
    OPTION_KERNEL,
    OPTION_MEMORY,
    OPTION_TIME,
    OPTION_CHECKPOINT,
    OPTION_HELP,
    OPTION_TOTAL
} OptionId;

typedef uint64_t OptionSet;
#define OPT(name) ((OptionSet)1 << OPTION_##name)
#define COMMON_OPTIONS (OPT(TOTAL) - OPT(OUTPUT))
#define GAME_OPTIONS                                                                               \
    (OPT(MISERE) | OPT(VARIANT) | OPT(AUDIT) | OPT(INPUT) | OPT(DIRECTED) | OPT(UNDIRECTED))

typedef enum Argument {
    ARGUMENT_NONE,
    ARGUMENT_TEXT,
    ARGUMENT_FILE,
    ARGUMENT_CHOICE, /* one of the words in `value`, between bars */
    ARGUMENT_INTEGER,
    ARGUMENT_BYTES,
    ARGUMENT_SECONDS
} Argument;

typedef struct Option {
    const char *name;  /* without the dashes */
    const char *value; /* as help shows it: "N", "first|second" */
    const char *help;
    int64_t least, most; /* of an integer; a `most` of 0 is no bound */
    Argument argument;
    char letter;
} Option;

extern const Option option_table[OPTION_TOTAL];

/* The options of one question, checked against the table. */
typedef struct Options {
    OptionSet given;
    const char *text[OPTION_TOTAL]; /* NULL if not given */
    int64_t number[OPTION_TOTAL];   /* an integer, bytes, microseconds, or a choice's index */
} Options;

static inline bool option_given(const Options *options, OptionId id) {
    return options->given >> id & 1;
}

static inline int64_t option_number(const Options *options, OptionId id, int64_t otherwise) {
    return option_given(options, id) ? options->number[id] : otherwise;
}

static inline double option_seconds(const Options *options, OptionId id, double otherwise) {
    return option_given(options, id) ? (double)options->number[id] * 1e-6 : otherwise;
}

/* Finds the index of one of an ARGUMENT_CHOICE's words, or refuses the text with a list of them. */
zm_status option_choose(Context *context, const Option *option, const char *text, int64_t *out);

/* Checks and stores an option's argument, which must outlive the options. */
zm_status option_set(Context *context, Options *options, OptionId id, const char *text);

/* Refuse `id` if it is given with any of `others`, or without any of them. */
zm_status option_excludes(Context *context, const Options *options, OptionId id, OptionSet others);
zm_status option_needs(Context *context, const Options *options, OptionId id, OptionSet others);

#endif
