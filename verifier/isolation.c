#include "isolation.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Child {
    IsolatedCheck *check;
    void *user;
    char folder[PATH_MAX]; /* or empty */
    pid_t id;
    int pipe[2];
    Verdict verdict;
    size_t received;
    int status;
} Child;

/* Leaves the parent's signal handlers and terminal, and will not outlive it. */
static bool detach(Child *child, pid_t parent) {
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setpgid(0, 0);
    child->pipe[1] = fcntl(child->pipe[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing = open("/dev/null", O_RDWR);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        if (nothing < 0 || dup2(nothing, standard) < 0)
            close(standard);
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
}

static _Noreturn void be_child(Checker *checker, Child *child, pid_t parent) {
    VerifierHost host = *checker->host;
    host.should_stop = NULL; /* the parent watches */
    checker->host = &host;
    if (!detach(child, parent))
        _exit(1);
    if (!setjmp(checker->ending)) {
        child->check(child->user, child->folder);
        checker->verdict->finding = FINDING_PROVED;
    }
    _exit(write(child->pipe[1], checker->verdict, sizeof(Verdict)) != sizeof(Verdict));
}

/* Returns false if the host says to stop first. */
static bool listen_to(Child *child, const VerifierHost *host) {
    enum { MILLISECONDS = 10 };
    while (child->received < sizeof(Verdict)) {
        if (host->should_stop && host->should_stop(host->user))
            return false;
        if (poll(&(struct pollfd){.fd = child->pipe[0], .events = POLLIN}, 1, MILLISECONDS) <= 0)
            continue;
        ssize_t size = read(child->pipe[0], (char *)&child->verdict + child->received,
                            sizeof(Verdict) - child->received);
        if (size == 0 || (size < 0 && errno != EINTR))
            break;
        child->received += size > 0 ? (size_t)size : 0;
    }
    return true;
}

/* Returns why the child could not run to its end, or NULL. */
static const char *supervise(Checker *checker, Child *child) {
    if (pipe2(child->pipe, O_CLOEXEC) != 0)
        return "cannot open a pipe to the process that runs the rules";
    pid_t parent = getpid();
    child->id = fork();
    if (child->id == 0)
        be_child(checker, child, parent);
    close(child->pipe[1]);
    const char *trouble = "cannot start a process to run the rules";
    if (child->id > 0) {
        setpgid(child->id, child->id);
        trouble =
            listen_to(child, checker->host) ? NULL : "the check was stopped before its verdict";
        kill(-child->id, SIGKILL); /* its compiler too */
        while (waitpid(child->id, &child->status, 0) < 0 && errno == EINTR)
            continue;
    }
    close(child->pipe[0]);
    return trouble;
}

static void make_folder(Checker *checker, char folder[PATH_MAX]) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, PATH_MAX, "%s/zermelo-verify-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder))
        abandon(checker, FINDING_GAVE_UP, "cannot make a temporary folder: name one in $TMPDIR");
}

static void remove_folder(const char *folder) {
    DIR *listing = opendir(folder);
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));)
            unlinkat(dirfd(listing), entry->d_name, 0);
        closedir(listing);
    }
    rmdir(folder);
}

void run_isolated(Checker *checker, IsolatedCheck *check, void *user, bool wants_folder) {
    Child child = {.check = check, .user = user};
    if (wants_folder)
        make_folder(checker, child.folder);
    const char *trouble = supervise(checker, &child);
    if (wants_folder)
        remove_folder(child.folder);

    checker->line = 0;
    if (trouble)
        abandon(checker, FINDING_GAVE_UP, "%s", trouble);
    if (child.received < sizeof(Verdict)) {
        if (WIFSIGNALED(child.status) && WTERMSIG(child.status) == SIGKILL)
            abandon(checker, FINDING_GAVE_UP, "the process that ran the rules was killed");
        reject(checker, "the rules crashed, or ended their process");
    }
    child.verdict.text[VERDICT_SIZE - 1] = '\0';
    if (child.verdict.finding != FINDING_PROVED)
        abandon(checker, child.verdict.finding, "%s", child.verdict.text);
    *checker->verdict = child.verdict;
    checker->at = checker->end;
}
