/* Users' text as one line that is safe in XML and on a terminal, and that fits its place. */
#pragma once

#include "base/text.h"

/* Adds the string with its control codes spelt out, cut to `room` characters with an ellipsis.
 * Returns its width in characters, of which an ideograph takes two. `out` may be NULL. */
int label_write(Text *out, const char *string, int room);
