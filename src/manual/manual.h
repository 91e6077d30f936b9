/* The man page and the shells' completions, from the tables of verbs, options and games.
 * The build runs this program; it is no part of the library. */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "verbs/verbs.h"

typedef struct Listing {
    Text name, summary;
    Text parameters; /* "n= m=", or empty for a game that needs more than its name to open */
} Listing;

typedef struct Manual {
    const Verb *verbs[VERB_COUNT];
    size_t verb_count;
    Listing *games;
    size_t game_count, game_room;
} Manual;

typedef void PageWriter(Text *out, const Manual *manual);
PageWriter write_man_page, write_verifier_man_page, write_bash, write_zsh, write_fish;

static inline bool verb_has_option(const Verb *verb, OptionId id) {
    return (verb->options | COMMON_OPTIONS) >> id & 1;
}

static inline bool takes_a_path(OptionId id) {
    return option_table[id].argument == ARGUMENT_FILE || id == OPTION_PROGRAM;
}

/* Whether an option's argument is one of a few words; and those words, with blanks between, for
 * one verb or, if that is NULL, for any. */
bool has_choices(OptionId id);
void write_choices(Text *out, const Verb *verb, OptionId id);

/* Adds the string with a backslash before each of the `special` characters. */
void write_escaped(Text *out, const char *string, const char *special);

#endif
