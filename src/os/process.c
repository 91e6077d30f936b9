#include "os/process.h"

#include "os/confinement.h"
#include "os/descriptor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAMS = 3, MOST_KILLS = 2000, KILL_PAUSE_NANOSECONDS = 500000 };

/* Both ends get numbers above the standard streams, which the host may have closed. */
static int open_pipe(int *reader, int *writer) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return errno;
    *reader = fcntl(ends[0], F_DUPFD_CLOEXEC, STREAMS);
    *writer = fcntl(ends[1], F_DUPFD_CLOEXEC, STREAMS);
    int error = *reader < 0 || *writer < 0 ? errno : 0;
    close(ends[0]);
    close(ends[1]);
    return error;
}

static int spawn_with(const Command *command, const posix_spawn_file_actions_t *actions,
                      pid_t *out) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    const char *const *given = command->arguments;
    const char *words[] = {"sh", "-c", command->script, "sh", given[0], given[1], given[2], NULL};
    pid_t started;
    error = posix_spawn(&started, "/bin/sh", actions, &attributes, (char **)words, environ);
    *out = error ? 0 : started;
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* A stream of -1 is /dev/null. */
static int spawn_shell(const Command *command, const int streams[STREAMS], pid_t *out) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int i = 0; i < STREAMS && !error; i++)
        error = streams[i] < 0
                    ? posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0)
                    : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!error)
        error = spawn_with(command, &actions, out);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int start_leader(Process *process, const Command *command) {
    int output = -1, errors = -1;
    int error = open_pipe(&process->input_reader, &process->input);
    if (!error)
        error = open_pipe(&process->output, &output);
    if (!error)
        error = open_pipe(&process->errors, &errors);
    const int ours[STREAMS] = {process->input, process->output, process->errors};
    for (int i = 0; i < STREAMS && !error; i++)
        error = fcntl(ours[i], F_SETFL, O_NONBLOCK) ? errno : 0;
    if (!error)
        error =
            spawn_shell(command, (int[]){process->input_reader, output, errors}, &process->leader);
    close_descriptor(&output);
    close_descriptor(&errors);
    return error;
}

static int start_watcher(Process *process) {
    char script[64];
    snprintf(script, sizeof script, "read line; kill -s KILL -- -%d", process->leader);
    int reader = -1;
    int error = open_pipe(&reader, &process->watcher_input);
    if (!error)
        error =
            spawn_shell(&(Command){.script = script}, (int[]){reader, -1, -1}, &process->watcher);
    close_descriptor(&reader);
    return error;
}

zm_status process_start(Context *context, const Command *command, Process *out) {
    *out =
        (Process){.input = -1, .output = -1, .errors = -1, .input_reader = -1, .watcher_input = -1};
    TRY(confinement_check(context, ACCESS_PROCESS, command->script));
    int error = start_leader(out, command);
    if (!error)
        error = start_watcher(out);
    return error ? fail_limit(context, "cannot start %s: %s", command->name, strerror(error))
                 : ZM_OK;
}

/* The leader stays a zombie until process_end, so that no other process can get its id. */
bool process_has_ended(const Process *process, int *code) {
    siginfo_t info = {0};
    *code = 0;
    if (waitid(P_PID, (id_t)process->leader, &info, WEXITED | WNOHANG | WNOWAIT))
        return errno == ECHILD; /* the host reaps its children itself */
    *code = info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
    return info.si_pid != 0;
}

bool process_wait(const Process *process, bool writes, int milliseconds) {
    struct pollfd streams[] = {{writes ? process->input : -1, POLLOUT, 0},
                               {process->output, POLLIN, 0},
                               {process->errors, POLLIN, 0}};
    poll(streams, COUNT_OF(streams), milliseconds);
    return streams[2].revents != 0;
}

size_t process_read(int *stream, char *bytes, size_t room) {
    ssize_t size = *stream < 0 ? 0 : read(*stream, bytes, room);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_descriptor(stream);
    return size > 0 ? (size_t)size : 0;
}

size_t process_write(const Process *process, const char *bytes, size_t size) {
    ssize_t written = write(process->input, bytes, size);
    return written > 0 ? (size_t)written : 0;
}

void process_close_input(Process *process) { close_descriptor(&process->input); }

const char *signal_name(int number) {
    static const char *const names[] = {
        [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",   [SIGILL] = "SIGILL",
        [SIGKILL] = "SIGKILL", [SIGSEGV] = "SIGSEGV", [SIGTERM] = "SIGTERM", [SIGTRAP] = "SIGTRAP"};
    return (size_t)number < COUNT_OF(names) ? names[number] : NULL;
}

static bool is_alive(pid_t id) {
    char path[64], stat[128];
    snprintf(path, sizeof path, "/proc/%d/stat", id);
    read_small_file(path, stat, sizeof stat);
    const char *name_end = strrchr(stat, ')');
    return name_end && name_end[1] && name_end[2] != 'Z' && name_end[2] != 'X';
}

/* Kills the session's members, and returns whether any still ran. */
static bool kill_members(pid_t session) {
    DIR *all = opendir("/proc");
    if (!all)
        return false;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(all));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0 && getsid(id) == session && kill(id, SIGKILL) == 0)
            found |= is_alive(id);
    }
    closedir(all);
    return found;
}

static void reap(pid_t *id) {
    while (*id && waitpid(*id, NULL, 0) < 0 && errno == EINTR)
        continue;
    *id = 0;
}

void process_end(Process *process) {
    if (process->leader) {
        kill(-process->leader, SIGKILL);
        for (int i = 0; i < MOST_KILLS && kill_members(process->leader); i++)
            nanosleep(&(struct timespec){.tv_nsec = KILL_PAUSE_NANOSECONDS}, NULL);
    }
    if (process->watcher)
        kill(process->watcher, SIGKILL);
    reap(&process->watcher);
    reap(&process->leader);
    close_descriptor(&process->input);
    close_descriptor(&process->output);
    close_descriptor(&process->errors);
    close_descriptor(&process->input_reader);
    close_descriptor(&process->watcher_input);
}
