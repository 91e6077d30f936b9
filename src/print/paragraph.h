/* Prose for people. */
#pragma once

#include "base/text.h"

enum { LINE_WIDTH = 80 };

/* Adds prose, wrapped at LINE_WIDTH. Its own line breaks stay, lines that start with a blank are
 * not wrapped, and it ends with a newline. */
void write_paragraph(Text *out, const char *prose);

/* The same for one line of `length` bytes. */
void write_wrapped(Text *out, const char *line, size_t length);
