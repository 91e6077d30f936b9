/* A person's lines, with editing and history from libedit. */
#pragma once

#include <histedit.h>
#include <signal.h>
#include <stdbool.h>

/* Starts as zero bytes, and takes the terminal at the first line. */
typedef struct Editor {
    EditLine *line;
    History *history;
    const char *prompt;
    struct sigaction on_interrupt; /* the command's own */
} Editor;

/* A zm_prompt_fn, whose `user` is the editor. */
const char *editor_read(void *user, const char *prompt);

void editor_close(Editor *editor);
