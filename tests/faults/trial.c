#include "faults/trial.h"

#include "api/solver_handle.h"
#include "support/ask.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Bytes {
    char *at;
    size_t size;
} Bytes;

typedef struct Outcome {
    zm_status status;
    char error[MESSAGE_SIZE];
    Bytes answer, file;
    bool is_abridged;
} Outcome;

typedef struct Trial {
    const Sample *sample;
    zm_solver *solver;
    Fault fault;
    atomic_size_t allocations;
    size_t input_read;
    Outcome expected, found;
} Trial;

static Trial trial;

#define require(condition, what)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("fault of kind %d at %zu: %s (status %d, error '%s', answer '%.300s')",       \
                     trial.fault.kind, trial.fault.at, what, trial.found.status,                   \
                     trial.found.error, trial.found.answer.at ? trial.found.answer.at : "");       \
    } while (0)

static bool may_allocate(void *user, size_t size) {
    (void)user, (void)size;
    size_t number = atomic_fetch_add(&trial.allocations, 1);
    if (trial.fault.kind == FAULT_CANCEL && number == trial.fault.at)
        zm_cancel(trial.solver);
    return !(trial.fault.kind == FAULT_ONE_ALLOCATION && number == trial.fault.at) &&
           !(trial.fault.kind == FAULT_ALL_ALLOCATIONS && number >= trial.fault.at);
}

static int take_output(void *user, const char *bytes, size_t size) {
    Bytes *answer = user;
    if (trial.fault.kind == FAULT_OUTPUT && answer->size + size > trial.fault.at)
        return ENOSPC;
    char *larger = realloc(answer->at, answer->size + size + 1);
    if (!larger)
        return ENOMEM;
    answer->at = larger;
    memcpy(answer->at + answer->size, bytes, size);
    answer->at[answer->size += size] = '\0';
    return 0;
}

static ptrdiff_t give_input(void *user, char *bytes, size_t room) {
    (void)user, (void)room;
    if (trial.fault.kind == FAULT_INPUT && trial.input_read == trial.fault.at)
        return -EIO;
    if (!trial.sample->input || !trial.sample->input[trial.input_read])
        return 0;
    *bytes = trial.sample->input[trial.input_read++];
    return 1;
}

static void take_note(void *user, const char *text) {
    (void)user;
    trial.found.is_abridged |= strstr(text, "left out") != NULL;
}

static size_t entries_in(const char *path) {
    size_t count = 0;
    DIR *folder = opendir(path);
    if (!folder) {
        fail_msg("%s cannot be listed, so a leak would go unseen", path);
        return 0;
    }
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static size_t size_of(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 ? (size_t)about.st_size : 0;
}

static void forget(Outcome *outcome) {
    free(outcome->answer.at);
    free(outcome->file.at);
    *outcome = (Outcome){0};
}

static zm_status ask_with_fault(void) {
    char question[1024];
    int length = snprintf(question, sizeof question, "%s", trial.sample->question);
    if (trial.fault.kind == FAULT_BUDGET)
        snprintf(question + length, sizeof question - (size_t)length, " --memory %zu",
                 trial.fault.at);
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    if (trial.fault.kind == FAULT_FILE_SIZE)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){trial.fault.at, before.rlim_max});
    zm_status status = zm_ask(trial.solver, question);
    setrlimit(RLIMIT_FSIZE, &before);
    return status;
}

enum { FOLDER_SUM_SIZE = 4096 };

/* A folder counts as one file, which has the sum of its files. */
static int take_from_folder(const char *path, const struct stat *about, int kind, struct FTW *at) {
    (void)about, (void)at;
    Bytes *all = &trial.found.file;
    size_t size = 0;
    char *bytes = kind == FTW_F ? read_file(path, &size) : NULL;
    /* The sum does not depend on the order of the files. */
    all->size = FOLDER_SUM_SIZE;
    all->at = all->at ? all->at : calloc(all->size, 1);
    for (size_t i = 0; all->at && i < size; i++)
        all->at[i % all->size] = (char)(all->at[i % all->size] + bytes[i]);
    free(bytes);
    return remove(path);
}

static void take_file(Bytes *file) {
    glob_t found;
    nftw("package", take_from_folder, 8, FTW_DEPTH | FTW_PHYS);
    if (glob("out*", 0, NULL, &found) == 0) {
        file->at = read_file(found.gl_pathv[0], &file->size);
        unlink(found.gl_pathv[0]);
    }
    globfree(&found);
}

static void run(Fault fault) {
    Outcome *found = &trial.found;
    forget(found);
    trial.fault = fault;
    trial.allocations = trial.input_read = 0;
    bool had_checkpoint = access("saved", F_OK) == 0;
    size_t descriptors = entries_in("/proc/self/fd"), files = entries_in(".") - had_checkpoint;
    found->status = ask_with_fault();
    snprintf(found->error, sizeof found->error, "%s", zm_error(trial.solver));
    take_file(&found->file);
    solver_forget(trial.solver);
    require(atomic_exchange(&solver_budget(trial.solver)->memory_used, 0) == 0, "memory leaked");
    require(entries_in("/proc/self/fd") == descriptors, "a descriptor leaked");
    require(entries_in(".") == files + (access("saved", F_OK) == 0), "a stray file is left");
    require(waitpid(-1, NULL, WNOHANG) < 0, "a process is left");
}

static bool starts_with(Bytes whole, Bytes part) {
    if (!whole.at || !part.at)
        return !part.size;
    return part.size <= whole.size && !memcmp(whole.at, part.at, part.size);
}

static bool same(Bytes a, Bytes b) {
    return !a.at == !b.at && a.size == b.size && starts_with(a, b);
}

/* Which proof alpha-beta finds depends on the size of its table. */
static bool has_expected_file(void) {
    Bytes file = trial.found.file;
    return same(file, trial.expected.file) ||
           (present_tuning() && file.at && ask_with(file.at, "verify -").status == ZM_OK);
}

static bool is_as_expected(void) {
    const Outcome *found = &trial.found, *expected = &trial.expected;
    return found->status == expected->status && !strcmp(found->error, expected->error) &&
           same(found->answer, expected->answer) && has_expected_file();
}

static bool names_the_cause(const char *error) {
    const char *const causes[] = {
        [FAULT_ONE_ALLOCATION] = "memory",    [FAULT_ALL_ALLOCATIONS] = "memory",
        [FAULT_CANCEL] = "interrupted",       [FAULT_BUDGET] = "memory",
        [FAULT_FILE_SIZE] = "File too large", [FAULT_OUTPUT] = "No space left",
        [FAULT_INPUT] = strerror(EIO)};
    return strstr(error, causes[trial.fault.kind]);
}

static void end_trials(void) {
    forget(&trial.expected);
    forget(&trial.found);
    zm_free(trial.solver);
}

Extent try_without_fault(const Sample *sample) {
    if (!trial.solver) {
        trial.solver = zm_new();
        assert_non_null(trial.solver);
        solver_budget(trial.solver)->host.may_allocate = may_allocate;
        zm_on_output(trial.solver, take_output, &trial.found.answer);
        zm_on_input(trial.solver, give_input, NULL);
        zm_on_note(trial.solver, take_note, NULL);
        signal(SIGXFSZ, SIG_IGN);
        atexit(end_trials);
    }
    trial.sample = sample;
    solver_budget(trial.solver)->host.search_tuning = present_tuning();
    run((Fault){FAULT_NONE, 0});
    require(trial.found.status == sample->status, "the sample has another status");
    forget(&trial.expected);
    trial.expected = trial.found;
    trial.found = (Outcome){0};
    size_t saved = size_of("saved"), written = trial.expected.file.size;
    unlink("saved");
    return (Extent){trial.allocations, trial.input_read, trial.expected.answer.size, written,
                    saved};
}

bool try_fault(Fault fault) {
    const Outcome *found = &trial.found, *expected = &trial.expected;
    run(fault);
    bool stopped = !is_as_expected();
    bool refused = found->status == ZM_BAD_INPUT && expected->status == ZM_BAD_INPUT;
    Bytes answer = found->answer;
    /* That the winning moves are left out may be said in the answer itself. */
    trial.found.is_abridged |=
        fault.kind == FAULT_BUDGET && answer.at && strstr(answer.at, "longer:");
    if (found->is_abridged && answer.at) {
        const char *null = strstr(answer.at, ":null");
        answer.size = null ? (size_t)(null - answer.at) : strcspn(answer.at, "\n");
    }
    if (stopped && !refused && !(found->is_abridged && found->status == expected->status)) {
        require(found->status == ZM_LIMIT, "the result is another");
        require(names_the_cause(found->error), "the error hides the cause");
    }
    require(starts_with(expected->answer, answer), "a wrong answer was printed");
    require(!found->file.at || has_expected_file() ||
                (found->is_abridged && ask_with(found->file.at, "verify -").status == ZM_OK),
            "a wrong file was written");
    if (access("saved", F_OK) == 0) {
        run((Fault){FAULT_NONE, fault.at});
        require(is_as_expected(), "the checkpoint gives another result");
        unlink("saved");
    }
    return stopped;
}
