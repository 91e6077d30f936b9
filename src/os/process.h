/* A shell command in a session of its own, which leaves nothing behind.
 *
 * process_end kills the whole session, even what moved to another process group. Should we die
 * without that call, a second shell that waits on a pipe from us kills the command's group. Only a
 * process that starts yet another session, as a daemon does, escapes. */
#pragma once

#include "base/context.h"

typedef struct Command {
    const char *name;         /* completes "cannot start ..." */
    const char *script;       /* for /bin/sh */
    const char *arguments[3]; /* its $1, $2 and $3, up to the first NULL */
} Command;

typedef struct Process {
    int leader, watcher;       /* the ids of the two shells, or 0 */
    int input, output, errors; /* our ends of its standard streams, which never block; or -1 */
    int input_reader;          /* held open, so that no write of ours raises SIGPIPE */
    int watcher_input;         /* the watcher acts when this closes */
} Process;

/* Call process_end whatever the result. */
zm_status process_start(Context *context, const Command *command, Process *out);
void process_end(Process *process);

/* Whether the shell has ended. If so, `*code` is its exit code, or its signal negated. */
bool process_has_ended(const Process *process, int *code);

/* Waits, for so long at most, until there is something to read, or room to write if `writes`.
 * Returns whether `errors` is worth reading. */
bool process_wait(const Process *process, bool writes, int milliseconds);

/* Reads what is there of `output` or `errors`, and closes that stream at its end. */
size_t process_read(int *stream, char *bytes, size_t room);

/* Writes what fits, and returns how much that was. */
size_t process_write(const Process *process, const char *bytes, size_t size);
void process_close_input(Process *process);

/* Such as "SIGSEGV"; or NULL, for a signal that seldom ends a program. */
const char *signal_name(int number);
