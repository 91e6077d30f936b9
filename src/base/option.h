/* Options such as --where. Each verb and each family of games declares its own, and the parser, the
 * help, the man page and the completions all come from those declarations. */
#pragma once

#include "base/context.h"

typedef enum Argument {
    ARGUMENT_NONE,
    ARGUMENT_TEXT,
    ARGUMENT_FILE,   /* one that the question writes */
    ARGUMENT_CHOICE, /* one of the words in `value`, between bars */
    ARGUMENT_INTEGER,
    ARGUMENT_BYTES,
    ARGUMENT_SECONDS
} Argument;

/* An option is known by its address. */
typedef struct Option {
    const char *name; /* without the dashes */
    Argument argument;
    const char *value; /* as help shows it: "N", "first|second" */
    const char *help;
    const char *caption; /* if it changes the game: what a picture says before its value */
    int64_t least, most; /* of an integer; a `most` of 0 is no bound */
    char letter;
    bool has_verdict;   /* it can fail a question after the last row */
    bool is_incidental; /* shards and checkpoints that differ in it still belong together */
} Option;

/* The start of an option's initialiser: {TAKES(TEXT, "where", "EXPR"), .help = "..."} */
#define TAKES(kind, name_, value_) .name = (name_), .argument = ARGUMENT_##kind, .value = (value_)

/* A list ends in NULL, and a NULL list is empty. */
typedef const Option *const *OptionList;
#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})

typedef struct Unit {
    const char *suffix;
    int64_t size;
} Unit;

/* Reads a decimal above zero and one of the units, whose list ends in a NULL suffix. */
bool read_quantity(const char *text, const Unit *units, int64_t *out);

const Option *option_list_find(OptionList list, const char *name);

typedef struct GivenOption {
    const Option *option;
    const char *text; /* empty for an option with no argument */
    int64_t number;   /* an integer, bytes, microseconds, or a choice's index */
} GivenOption;

/* Of one verb, those of the games included. */
enum { MAX_OPTIONS = 48 };

/* The options of one question, in the order of their names. It starts as zero bytes. */
typedef struct Options {
    size_t count;
    GivenOption given[MAX_OPTIONS];
} Options;

/* Each gives NULL if there is none. `options` may be NULL. A look-up is a short search, so keep it
 * out of inner loops. */
const GivenOption *option_find(const Options *options, const Option *option);
const GivenOption *option_named(const Options *options, const char *name);
const Option *option_first_given(const Options *options, OptionList list);

static inline bool option_given(const Options *options, const Option *option) {
    return option_find(options, option) != NULL;
}

static inline const char *option_text(const Options *options, const Option *option) {
    const GivenOption *given = option_find(options, option);
    return given ? given->text : NULL;
}

static inline int64_t option_number(const Options *options, const Option *option,
                                    int64_t otherwise) {
    const GivenOption *given = option_find(options, option);
    return given ? given->number : otherwise;
}

static inline double option_seconds(const Options *options, const Option *option,
                                    double otherwise) {
    const GivenOption *given = option_find(options, option);
    return given ? (double)given->number * 1e-6 : otherwise;
}

/* Checks an option's argument, and stores it in place of any earlier one. The text must outlive
 * the options. */
zm_status option_set(Context *context, Options *options, const Option *option, const char *text);
void option_unset(Options *options, const Option *option);

/* Refuse `option` if it is given with any of `others`, or without `other`. */
zm_status option_excludes(Context *context, const Options *options, const Option *option,
                          OptionList others);
zm_status option_needs(Context *context, const Options *options, const Option *option,
                       const Option *other);
