/* The man page and the shells' completions, from the tables of verbs, options and games.
 * The build runs this program; it is no part of the library. */
#pragma once

#include "verbs/verbs.h"

typedef struct GameEntry {
    char *name, *summary;
    char *parameters; /* "n= m=", or empty for a game that needs more than its name to open */
} GameEntry;

typedef struct Manual {
    Context *context;
    GameEntry *games;
    size_t game_count, game_room;
} Manual;

typedef void PageWriter(Text *out, const Manual *manual);
PageWriter write_man_page, write_verifier_man_page, write_bash, write_zsh, write_fish;

static inline bool takes_a_path(const Option *option) {
    return option->argument == ARGUMENT_FILE || option == &option_program;
}

/* Whether an option's argument is one of a few words; and those words, with blanks between. */
bool has_choices(const Option *option);
void write_choices(Text *out, const Option *option);

/* Adds the spellings of the options that take an argument, with `gap` between them. */
void write_options_with_arguments(Text *out, const char *gap);

/* Adds the string with a backslash before each of the `special` characters. */
void write_escaped(Text *out, const char *string, const char *special);
