/* A contestant's program, run by /bin/sh, and the dialogue with it.
 *
 * Whatever the program does is ZM_OK here, and is told by child_state. ZM_LIMIT is our own budget,
 * a cancel or the system. No call can deadlock or raise SIGPIPE. */
#pragma once

#include "base/text.h"

typedef struct Child Child;

enum { CHILD_MAX_LINE = 1 << 20, CHILD_KEPT_ERRORS = 2000 };

typedef enum ChildState {
    CHILD_RUNNING,   /* no call has yet found it ended */
    CHILD_DONE,      /* it exited with 0 */
    CHILD_FAILED,    /* it exited with another code */
    CHILD_CRASHED,   /* a signal killed it, or the command that its shell ran */
    CHILD_NOT_FOUND, /* the shell could not find the command, or could not execute it */
    CHILD_TIMED_OUT,
    CHILD_FLOODED, /* it printed CHILD_MAX_LINE bytes and did not finish the line or word */
    CHILD_CLOSED   /* it closed its output, and ran on until its time was up */
} ChildState;

/* Starts the command, with child_allow(seconds). */
zm_status child_start(Context *context, const char *command, double seconds, Child **out);

/* Kills the program and all that it started, as process.h tells. NULL is allowed. */
void child_free(Child *child);

/* Gives it `seconds` from now. They run only while a call waits for it, so our own thinking is
 * never charged to it. */
void child_allow(Child *child, double seconds);

/* Queues bytes for its standard input, and never waits. What it does not read is no error. */
zm_status child_send(Child *child, const char *bytes, size_t size);

/* It reads the end of the file after what is queued. */
void child_end_input(Child *child);

/* Give its next line that is not blank, without the blanks around it, or its next word. The text
 * lasts until the next call, and has '?' for each NUL. It is NULL if none will come, and the state
 * then says why; a NULL with CHILD_DONE is a clean end with nothing left over. */
zm_status child_line(Child *child, const char **line);
zm_status child_word(Child *child, const char **word);

ChildState child_state(const Child *child);

/* Adds what completes "the program ...", such as "crashed with signal 11 (SIGSEGV)". */
void child_write_state(const Child *child, Text *out);

/* Adds a heading and the end of its standard error, escaped and indented; or nothing if empty. */
void child_write_errors(Child *child, Text *out);
