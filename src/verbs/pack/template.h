/* The files of the folder `templates`, and users' text made safe for them. */
#pragma once

#include "base/text.h"

/* Adds C sources as one file: each header that they include is put in its place, once. The list
 * ends in NULL. */
void template_join(Text *out, const char *const *names);

typedef struct Blank {
    const char *name;
    const char *text;
} Blank;

/* Adds a template, with the text of a blank in the place of each @NAME@. The list ends in {0}. */
void template_fill(Text *out, const char *name, const Blank *blanks);

/* Adds a string literal of C and C++, with its quotes. */
void write_c_string(Text *out, const char *string);
