/* Progress on one line of a terminal's standard error, rewritten in place. */
#pragma once

typedef struct StatusLine {
    int length; /* of what is shown now */
} StatusLine;

/* A zm_progress_fn, whose `user` is the line. */
void status_line_show(void *user, const char *units, double done, double total);

/* Call it before anything else is printed. */
void status_line_clear(StatusLine *line);
