/* Users' text as one line that is safe in XML and on a terminal, and that fits its place. */
#pragma once

#include "base/text.h"

/* Adds the string with its control codes spelt out, cut to `room` characters with an ellipsis.
 * Returns its width in characters, of which an ideograph takes two. `out` may be NULL. */
int label_write(Text *out, const char *string, int room);

/* The string's width in DejaVu Sans or Verdana, or a little more, in units of the font's size. */
double label_ems(const char *string);

/* Adds as much as fits in `room` such units, and returns the rest. It breaks at a blank if it can,
 * and a last line that is cut ends in an ellipsis. `out` may be NULL. */
const char *label_write_line(Text *out, const char *string, double room, bool is_last);
