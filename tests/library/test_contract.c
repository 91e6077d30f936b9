/* What docs/library.md promises, through the public header alone. */
#include "support/support.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It would outlast any test, and calls back for each row. */
static const char ENDLESS[] = "table dot n=1..1e18";

static int begin(void **state) {
    *state = zm_new();
    return !*state;
}

static int end(void **state) {
    zm_free(*state);
    return 0;
}

static void expect_usable(zm_solver *solver) {
    zm_on_output(solver, NULL, NULL);
    zm_on_row(solver, NULL, NULL);
    assert_int_equal(zm_ask(solver, "count dot n=1..10"), ZM_OK);
    assert_string_equal(zm_answer(solver), "5\n");
    assert_string_equal(zm_error(solver), "");
}

static void strings_last_until_the_next_question(void **state) {
    zm_solver *solver = *state, *other = zm_new();
    char *question = strdup("solve dot n=98 --json");
    assert_int_equal(zm_ask(solver, question), ZM_OK);
    memset(question, 'x', strlen(question));
    free(question);
    const char *answer = zm_answer(solver), *n = zm_field(solver, "n");
    const char *winner = zm_field(solver, "winner");
    assert_null(zm_field(solver, "no such field"));
    expect_usable(other);
    zm_free(other);
    zm_free(NULL);
    assert_contains(answer, "\"n\":98");
    assert_string_equal(n, "98");
    assert_string_equal(winner, "first");
}

static void words_and_a_line_ask_the_same(void **state) {
    const char *const words[] = {"count", "dot", "n=1..100", "--where", "n > 90"};
    assert_int_equal(zm_ask_words(*state, 5, words), ZM_OK);
    assert_string_equal(zm_field(*state, "count"), "10");
    assert_int_equal(zm_ask(*state, "count dot n=1..100 --where 'n > 90'"), ZM_OK);
    assert_string_equal(zm_field(*state, "count"), "10");
}

static void each_ending_has_its_status(void **state) {
    static const struct {
        const char *question;
        zm_status status;
        const char *error;
    } cases[] = {
        {"solve dott n=1", ZM_BAD_INPUT, "did you mean dot?"},
        {"solve dot 'n=1", ZM_BAD_INPUT, "no closing one"},
        {NULL, ZM_BAD_INPUT, "missing"},
        {"verify -", ZM_NO, ""},
        {"solve catch-me n=99 m=99 a=2 b=3 --method search --memory 100K", ZM_LIMIT, "memory"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(zm_ask(*state, cases[i].question), cases[i].status);
        assert_int_equal(zm_exit_code(*state), cases[i].status);
        assert_contains(zm_error(*state), cases[i].error);
        assert_null(zm_field(*state, "count"));
        expect_usable(*state);
    }
}

static void options_last_for_one_question(void **state) {
    assert_int_equal(zm_ask(*state, "count dot n=1..9 --memory 1"), ZM_LIMIT);
    expect_usable(*state);
}

static int refuse_output(void *user, const char *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return ENOSPC;
}

static int stop_at_third_row(void *user, zm_solver *solver) {
    ++*(int *)user;
    return !strcmp(zm_field(solver, "n"), "3");
}

static void callbacks_can_stop_a_question(void **state) {
    zm_on_output(*state, refuse_output, NULL);
    assert_int_equal(zm_ask(*state, ENDLESS), ZM_LIMIT);
    assert_contains(zm_error(*state), strerror(ENOSPC));
    expect_usable(*state);
    int rows = 0;
    zm_on_row(*state, stop_at_third_row, &rows);
    assert_int_equal(zm_ask(*state, ENDLESS), ZM_LIMIT);
    assert_int_equal(rows, 3);
    assert_string_equal(zm_answer(*state), "");
    expect_usable(*state);
}

static void an_early_cancel_stops_one_question(void **state) {
    zm_cancel(*state);
    assert_int_equal(zm_ask(*state, "count dot n=1..10"), ZM_LIMIT);
    expect_usable(*state);
}

typedef struct Asker {
    zm_solver *solver;
    pthread_barrier_t running;
    bool began;
} Asker;

static int meet_at_first_row(void *user, zm_solver *solver) {
    (void)solver;
    Asker *asker = user;
    if (!asker->began)
        pthread_barrier_wait(&asker->running);
    asker->began = true;
    return 0;
}

static void *cancel_once_running(void *user) {
    Asker *asker = user;
    pthread_barrier_wait(&asker->running);
    zm_cancel(asker->solver);
    return NULL;
}

static void another_thread_can_cancel(void **state) {
    skip_unless(HAS_THREADS);
    Asker asker = {.solver = *state};
    pthread_t thread;
    pthread_barrier_init(&asker.running, NULL, 2);
    assert_int_equal(pthread_create(&thread, NULL, cancel_once_running, &asker), 0);
    zm_on_row(*state, meet_at_first_row, &asker);
    assert_int_equal(zm_ask(*state, ENDLESS), ZM_LIMIT);
    pthread_join(thread, NULL);
    pthread_barrier_destroy(&asker.running);
    expect_usable(*state);
}

static zm_solver *signalled;

static void cancel_on_signal(int number) {
    (void)number;
    zm_cancel(signalled); // NOLINT(bugprone-signal-handler): that is the promise under test
}

static int raise_signal(void *user, zm_solver *solver) {
    (void)user, (void)solver;
    return raise(SIGUSR1);
}

static void a_signal_handler_can_cancel(void **state) {
    signalled = *state;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = cancel_on_signal}, NULL);
    zm_on_row(*state, raise_signal, NULL);
    assert_int_equal(zm_ask(*state, ENDLESS), ZM_LIMIT);
    assert_contains(zm_error(*state), "interrupted");
    signal(SIGUSR1, SIG_DFL);
    expect_usable(*state);
}

static const char *const VARIED[] = {"count paper-strip n=1..1e5 --where 'nim == 3'",
                                     "solve catch-me n=12 m=12 a=2 b=3 --method search --threads 2",
                                     "table wythoff x=0..20 y=x..20",
                                     "period 0.77",
                                     "cops petersen",
                                     "plot 0.77 n=0..2000",
                                     "solve dott n=1"};

typedef struct Transcript {
    pthread_t thread;
    FILE *stream;
    char *text;
    size_t size;
    int answered;
} Transcript;

static int record(void *user, const char *bytes, size_t size) {
    Transcript *transcript = user;
    if (!pthread_equal(transcript->thread, pthread_self()))
        return EPERM;
    return fwrite(bytes, 1, size, transcript->stream) == size ? 0 : ENOMEM;
}

static void *ask_all(void *user) {
    Transcript *transcript = user;
    transcript->thread = pthread_self();
    transcript->stream = open_memstream(&transcript->text, &transcript->size);
    zm_solver *solver = zm_new();
    zm_on_output(solver, record, transcript);
    for (size_t i = 0; i < COUNT_OF(VARIED); i++) {
        transcript->answered += zm_ask(solver, VARIED[i]) == ZM_OK;
        fputs(zm_error(solver), transcript->stream);
    }
    zm_free(solver);
    fclose(transcript->stream);
    return NULL;
}

static void solvers_run_at_once_and_call_back_on_their_threads(void **state) {
    (void)state;
    skip_unless(HAS_THREADS);
    Transcript alone = {0}, together[4] = {{0}};
    pthread_t threads[COUNT_OF(together)];
    for (size_t i = 0; i < COUNT_OF(together); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, ask_all, &together[i]), 0);
    for (size_t i = 0; i < COUNT_OF(together); i++)
        pthread_join(threads[i], NULL);
    ask_all(&alone);
    assert_int_equal(alone.answered, COUNT_OF(VARIED) - 1);
    for (size_t i = 0; i < COUNT_OF(together); i++) {
        assert_string_equal(together[i].text, alone.text);
        free(together[i].text);
    }
    free(alone.text);
}

static void the_streams_and_signals_are_left_alone(void **state) {
    skip_unless(HAS_LINUX_CALLS);
    FILE *printed = tmpfile();
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    struct sigaction before[SIGSYS] = {0}, after = {0};
    for (int number = 1; number < SIGSYS; number++)
        sigaction(number, NULL, &before[number]);
    fflush(NULL);
    dup2(fileno(printed), STDOUT_FILENO);
    dup2(fileno(printed), STDERR_FILENO);
    for (size_t i = 0; i < COUNT_OF(VARIED); i++)
        zm_ask(*state, VARIED[i]);
    zm_ask(*state, "solve dot n=1 --checkpoint unused"); /* a warning */
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    assert_int_equal(lseek(fileno(printed), 0, SEEK_END), 0);
    fclose(printed);
    for (int number = 1; number < SIGSYS; number++) {
        sigaction(number, NULL, &after);
        assert_true(after.sa_handler == before[number].sa_handler);
    }
}

#define WITH_SOLVER(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SOLVER(strings_last_until_the_next_question),
        WITH_SOLVER(words_and_a_line_ask_the_same),
        WITH_SOLVER(each_ending_has_its_status),
        WITH_SOLVER(options_last_for_one_question),
        WITH_SOLVER(callbacks_can_stop_a_question),
        WITH_SOLVER(an_early_cancel_stops_one_question),
        WITH_SOLVER(another_thread_can_cancel),
        WITH_SOLVER(a_signal_handler_can_cancel),
        WITH_SOLVER(solvers_run_at_once_and_call_back_on_their_threads),
        WITH_SOLVER(the_streams_and_signals_are_left_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
