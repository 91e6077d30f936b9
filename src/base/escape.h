/* Users' text, made safe for where it goes. */
#pragma once

#include "base/text.h"

/* The length of the well-formed UTF-8 character that starts the string, or 0 if there is none. */
size_t utf8_length(const char *string);

/* The code point of the well-formed character that starts the string. */
uint32_t utf8_code(const char *string);

/* Adds the string with each control code or stray byte as \xNN, so that it cannot drive a
 * terminal. With `keep_layout`, newlines and tabs pass. */
void escape_terminal(Text *out, const char *string, bool keep_layout);

/* Adds a JSON string, with its quotes. A stray byte becomes U+FFFD. */
void escape_json(Text *out, const char *string);

/* Adds a CSV field, quoted if need be. An apostrophe goes before what a spreadsheet would run. */
void escape_csv(Text *out, const char *string);

/* Adds one word for a shell, quoted if need be. Only a control code or stray byte needs $'...'. */
void escape_shell(Text *out, const char *word);

/* Adds text for LaTeX, in which every character stands for itself. A control code becomes a blank,
 * and a stray byte a question mark. */
void escape_tex(Text *out, const char *string);

/* The start of a word, for a message: one short line, with "..." where it was cut, and \xNN for
 * what would not show. Use as excerpt(word, length).text within one expression. */
typedef struct Excerpt {
    char text[200];
} Excerpt;
Excerpt excerpt(const char *bytes, size_t length);
