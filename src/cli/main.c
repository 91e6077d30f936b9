/* The command: hands its words to the library, and gives it the streams and the signals. */
#include "cli/editor.h"
#include "cli/send.h"
#include "cli/status_line.h"
#include "zermelo.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { WAIT_MILLISECONDS = 100, PATIENCE_SECONDS = 2 };

static zm_solver *solver;
static volatile sig_atomic_t interrupted, typed; /* `typed` if by Ctrl-C at a terminal */

/* A shell leaves its loop or script at Ctrl-C only if the command died of that signal. */
static void die_if_typed(void) {
    if (!typed)
        return;
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    signal(SIGINT, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &interrupt, NULL);
    raise(SIGINT);
}

/* Rules in C may loop where nothing polls, so Ctrl-C ends the process once an earlier signal has
 * had time to work. The wait lets a checkpoint be saved when one signal is delivered twice. */
static void on_signal(int number, siginfo_t *origin, void *unused) {
    static const char message[] = "zermelo: interrupted again, so it stops without cleaning up\n";
    static volatile time_t first;
    (void)unused;
    if (!interrupted)
        first = time(NULL);
    /* A terminal's signal comes from the kernel, or from libedit, which raises it again. */
    if (number == SIGINT && (origin->si_code == SI_KERNEL || origin->si_pid == getpid()))
        typed = 1;
    if (number == SIGINT && time(NULL) - first >= PATIENCE_SECONDS) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        die_if_typed();
        _exit(ZM_LIMIT);
    }
    interrupted = 1;
    zm_cancel(solver); // NOLINT(bugprone-signal-handler): it only stores to an atomic
}

/* Without SA_RESTART, so that a signal also ends a wait. One that is ignored, as under nohup,
 * stays ignored. */
static void catch_signals(void) {
    const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO}, before;
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++)
        if (sigaction(stops[i], NULL, &before) == 0 &&
            (before.sa_handler != SIG_IGN || stops[i] != SIGHUP))
            sigaction(stops[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

/* A closed standard stream would give its number to the next file that is opened. Each is opened
 * the wrong way round, so that using it still fails. */
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream ? O_RDONLY : O_WRONLY) < 0)
            exit(ZM_LIMIT);
}

static int write_answer(void *user, const char *bytes, size_t size) {
    status_line_clear(user);
    while (size) {
        ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, WAIT_MILLISECONDS);
        else if (written < 0 && errno != EINTR)
            return errno;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
        if (size && interrupted)
            return EINTR;
    }
    return 0;
}

/* Comes back now and then, so that the time budget holds while the input is silent. */
static ptrdiff_t read_input(void *user, char *bytes, size_t room) {
    (void)user;
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, WAIT_MILLISECONDS) <= 0)
        return -EINTR;
    ssize_t size = read(STDIN_FILENO, bytes, room);
    return size >= 0 ? size : errno == EAGAIN ? -EINTR : -errno;
}

static void print_note(void *user, const char *text) {
    status_line_clear(user);
    fprintf(stderr, "%s\n", text);
}

static bool is_dumb_terminal(void) {
    const char *kind = getenv("TERM");
    return kind && !strcmp(kind, "dumb");
}

static void describe_terminal(void) {
    struct winsize size = {0};
    const char *no_colour = getenv("NO_COLOR");
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    zm_set_terminal(solver, size.ws_col ? size.ws_col : 80, size.ws_row ? size.ws_row : 24,
                    !(no_colour && *no_colour) && !is_dumb_terminal());
}

int main(int argc, char **argv) {
    reserve_standard_streams();
    solver = zm_new();
    if (!solver) {
        fputs("zermelo: there is no memory to start\n", stderr);
        return ZM_LIMIT;
    }
    StatusLine status_line = {0};
    Editor editor = {0};
    catch_signals();
    zm_on_output(solver, write_answer, &status_line);
    zm_on_input(solver, read_input, NULL);
    zm_on_send(solver, contestant_send, NULL);
    zm_on_note(solver, print_note, &status_line);
    if (isatty(STDERR_FILENO))
        zm_on_progress(solver, status_line_show, &status_line);
    if (isatty(STDOUT_FILENO))
        describe_terminal();
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        zm_on_prompt(solver, editor_read, &editor);

    zm_status status = zm_ask_words(solver, argc - 1, (const char *const *)argv + 1);
    int code = zm_exit_code(solver);
    editor_close(&editor);
    status_line_clear(&status_line);
    if (code > ZM_NO && (status == ZM_BAD_INPUT || status == ZM_LIMIT))
        fprintf(stderr, "zermelo: %s\n", zm_error(solver));
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    zm_free(solver);
    die_if_typed();
    return code;
}
