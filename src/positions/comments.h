/* Tells comments from data in a list. A line that starts with # may be either, as # is also the
 * wall of a grid, and the start of a spreadsheet's error. */
#pragma once

#include "games/game.h"

/* Whether the line is #, a blank, and something with a word in it. */
bool comment_is_prose(const char *line, size_t length);

/* Adds the list's text with its comments as empty lines. Refuses a line that has two readings, with
 * a message that starts with `place`. */
zm_status comments_drop(const char *place, const Parameter *parameter, const char *text, Text *out);
