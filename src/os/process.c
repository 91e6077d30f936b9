#include "os/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAMS = 3, MOST_SWEEPS = 2000, SWEEP_PAUSE_NANOSECONDS = 500000 };

void close_descriptor(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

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

static int spawn_with(const char *script, const posix_spawn_file_actions_t *actions, pid_t *out) {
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
    char *words[] = {"sh", "-c", (char *)script, NULL};
    pid_t started;
    error = posix_spawn(&started, "/bin/sh", actions, &attributes, words, environ);
    *out = error ? 0 : started;
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* A stream of -1 is /dev/null. */
static int spawn_shell(const char *script, const int streams[STREAMS], pid_t *out) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int i = 0; i < STREAMS && !error; i++)
        error = streams[i] < 0
                    ? posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0)
                    : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!error)
        error = spawn_with(script, &actions, out);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int start_leader(Process *process, const char *command) {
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

static int start_warden(Process *process) {
    char script[64];
    snprintf(script, sizeof script, "read line; kill -s KILL -- -%ld", (long)process->leader);
    int reader = -1;
    int error = open_pipe(&reader, &process->lifeline);
    if (!error)
        error = spawn_shell(script, (int[]){reader, -1, -1}, &process->warden);
    close_descriptor(&reader);
    return error;
}

zm_status process_start(Context *context, const char *command, Process *out) {
    *out = (Process){.input = -1, .output = -1, .errors = -1, .input_reader = -1, .lifeline = -1};
    int error = start_leader(out, command);
    if (!error)
        error = start_warden(out);
    return error ? fail_limit(context, "cannot start /bin/sh for the program: %s", strerror(error))
                 : ZM_OK;
}

/* The leader stays a zombie until process_end, so that its number cannot pass to a stranger. */
bool process_has_ended(const Process *process, int *code) {
    siginfo_t info = {0};
    *code = 0;
    if (waitid(P_PID, (id_t)process->leader, &info, WEXITED | WNOHANG | WNOWAIT))
        return errno == ECHILD; /* the host reaps its children itself */
    *code = info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
    return info.si_pid != 0;
}

static bool is_alive(pid_t id) {
    char path[64], stat[128] = "";
    snprintf(path, sizeof path, "/proc/%ld/stat", (long)id);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool readable = file >= 0 && read(file, stat, sizeof stat - 1) > 0;
    close_descriptor(&file);
    const char *name_end = readable ? strrchr(stat, ')') : NULL;
    return name_end && name_end[1] && name_end[2] != 'Z' && name_end[2] != 'X';
}

/* Kills the session's members, and returns whether any still ran. */
static bool sweep(pid_t session) {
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
        for (int i = 0; i < MOST_SWEEPS && sweep(process->leader); i++)
            nanosleep(&(struct timespec){.tv_nsec = SWEEP_PAUSE_NANOSECONDS}, NULL);
    }
    if (process->warden)
        kill(process->warden, SIGKILL);
    reap(&process->warden);
    reap(&process->leader);
    close_descriptor(&process->input);
    close_descriptor(&process->output);
    close_descriptor(&process->errors);
    close_descriptor(&process->input_reader);
    close_descriptor(&process->lifeline);
}
