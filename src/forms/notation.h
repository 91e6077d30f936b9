/* The usual notation for values, as docs/values.md gives it. */
#pragma once

#include "forms/forms.h"

/* Adds the text, which is the same for equal values. If it passes `most` characters it is cut
 * there, and ends in "...". */
zm_status form_write(Forms *forms, Form form, size_t most, Text *out);

/* A term of the outermost sum. */
typedef struct Summand {
    size_t start, end; /* in the source, without the sign before it */
    Form value;        /* with that sign */
    bool is_negated;
    bool is_position; /* it is nothing but the latest position that was read */
} Summand;

typedef struct Reading {
    const char *place, *source; /* messages start with the place, such as "--where" */

    /* Each may be NULL. The first gives the value of GAME(ARGUMENTS). */
    zm_status (*read_position)(void *user, const char *game, const char *arguments, Form *out);
    zm_status (*add_summand)(void *user, const Summand *summand);
    void *user;
} Reading;

/* Evaluates an expression. The message for bad notation has a caret under the place. */
zm_status form_read(Forms *forms, const Reading *reading, Form *out);

/* ^[n] for a run, which is the sum of ^<1> to ^<n>; or else ^<n>. n is 1 or more. */
Form form_uptimal(Forms *forms, int64_t n, bool is_run);
