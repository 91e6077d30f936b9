/* A shell command in a session of its own, which leaves nothing behind.
 *
 * process_end kills the whole session, even what moved to another process group. Should we die
 * without that call, a second shell that waits on a pipe from us kills the command's group. Only a
 * process that starts yet another session, as a daemon does, escapes. */
#ifndef OS_PROCESS_H
#define OS_PROCESS_H

#include "base/context.h"

#include <sys/types.h>

typedef struct Process {
    pid_t leader, warden;      /* or 0 */
    int input, output, errors; /* our ends of its standard streams, which never block; or -1 */
    int input_reader;          /* held open, so that no write of ours raises SIGPIPE */
    int lifeline;              /* the warden acts when this closes */
} Process;

/* Call process_end whatever the result. */
zm_status process_start(Context *context, const char *command, Process *out);
void process_end(Process *process);

/* Whether the shell has ended. If so, `*code` is its exit code, or its signal negated. */
bool process_has_ended(const Process *process, int *code);

/* Closes a descriptor unless it is -1, and makes it -1. */
void close_descriptor(int *descriptor);

#endif
