#include "io/contestant.h"
#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { AMPLE_SECONDS = 600 };

static Child *start(Context *context, const char *command) {
    Child *child;
    assert_ok(context, child_start(context, command, AMPLE_SECONDS, &child));
    return child;
}

static const char *next_line(Context *context, Child *child) {
    const char *line;
    assert_ok(context, child_line(child, &line));
    return line;
}

/* Reads to the end, and frees the child. */
static void expect_end(Context *context, Child *child, ChildState state, const char *account) {
    assert_null(next_line(context, child));
    assert_int_equal(child_state(child), state);
    Text text = text_new(context);
    child_write_state(child, &text);
    child_write_errors(child, &text);
    assert_contains(text_string(&text), account);
    assert_true(text.length < CHILD_KEPT_ERRORS);
    text_free(&text);
    child_free(child);
}

static bool is_running(long id) {
    char path[64], stat[256] = "";
    snprintf(path, sizeof path, "/proc/%ld/stat", id);
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    bool running = fgets(stat, sizeof stat, file) && strrchr(stat, ')')[2] != 'Z';
    fclose(file);
    return running;
}

static void holds_a_dialogue(void **state) {
    Child *child = start(*state, "while read x; do echo $((x + 1)); done");
    assert_ok(*state, child_send(child, "41\n", 3));
    assert_string_equal(next_line(*state, child), "42");
    assert_ok(*state, child_send(child, "9\n", 2));
    assert_string_equal(next_line(*state, child), "10");
    child_end_input(child);
    expect_end(*state, child, CHILD_DONE, "exited with code 0");
}

static void reads_untidy_output(void **state) {
    Child *child = start(*state, "printf '\\357\\273\\277 a  b \\r\\n\\r\\n\\tc\\0d e\\nlast'");
    const char *word;
    assert_string_equal(next_line(*state, child), "a  b");
    assert_ok(*state, child_word(child, &word));
    assert_string_equal(word, "c?d");
    assert_string_equal(next_line(*state, child), "e");
    assert_string_equal(next_line(*state, child), "last");
    expect_end(*state, child, CHILD_DONE, "");
}

static void passes_more_than_pipes_hold(void **state) {
    enum { LINES = 100000 };
    Child *child = start(*state, "tee /dev/stderr");
    for (int i = 0; i < LINES; i++)
        assert_ok(*state, child_send(child, "0123456789\n", 11));
    child_end_input(child);
    for (int i = 0; i < LINES; i++)
        assert_string_equal(next_line(*state, child), "0123456789");
    expect_end(*state, child, CHILD_DONE, "  0123456789\n");
}

static void writes_to_a_dead_program_safely(void **state) {
    signal(SIGPIPE, SIG_DFL);
    Child *child = start(*state, "exit 0");
    assert_null(next_line(*state, child));
    for (int i = 0; i < 10000; i++)
        assert_ok(*state, child_send(child, "0123456789\n", 11));
    expect_end(*state, child, CHILD_DONE, "");
}

static void tells_how_it_ended(void **state) {
    Context *context = *state;
    write_file("plain", "");
    expect_end(context, start(context, "exit 7"), CHILD_FAILED, "exited with code 7");
    expect_end(context, start(context, "printf half; kill -SEGV $$"), CHILD_CRASHED, "SIGSEGV");
    expect_end(context, start(context, "sh -c 'kill -KILL $$'; exit $?"), CHILD_CRASHED, "SIGKILL");
    expect_end(context, start(context, "./absent"), CHILD_NOT_FOUND, "was not found");
    expect_end(context, start(context, "./plain"), CHILD_NOT_FOUND, "could not be executed");
    expect_end(context, start(context, "cat /dev/zero"), CHILD_FLOODED, "flooded");
    expect_end(context, start(context, "yes ''"), CHILD_FLOODED, "flooded");
    expect_end(context, start(context, "sleep 600 & exit 0"), CHILD_DONE, "");
    expect_end(context, start(context, "seq 99999 >&2; printf '\\033[2J' >&2"), CHILD_DONE,
               "  99999\n  \\x1");
}

static void times_out(void **state) {
    const char *commands[] = {"sleep 600", "yes >&2", "kill -STOP $$"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Child *child = start(*state, commands[i]);
        child_allow(child, 0.05);
        expect_end(*state, child, CHILD_TIMED_OUT, "timed out after 0.05 s");
    }
    Child *child = start(*state, "exec >&-; touch closed; sleep 600");
    while (access("closed", F_OK))
        usleep(1000);
    child_allow(child, 0.05);
    expect_end(*state, child, CHILD_CLOSED, "closed its output");
}

static void a_cancel_leaves_no_process(void **state) {
    Context *context = *state;
    /* `timeout` moves to a process group of its own. */
    Child *child = start(context, "trap '' TERM; (sleep 600 & echo $!); "
                                  "timeout 600 sh -c 'echo $$; exec sleep 600' & echo $$; wait");
    long ids[3];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_true(is_running(ids[i] = strtol(next_line(context, child), NULL, 10)));
    atomic_store(&context->budget->cancelled, true);
    const char *line;
    assert_int_equal(child_line(child, &line), ZM_LIMIT);
    child_free(child);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_false(is_running(ids[i]));
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void our_death_leaves_no_process(void **state) {
    pid_t host = fork();
    assert_true(host >= 0);
    if (!host) {
        next_line(*state, start(*state, "sleep 600 & echo $! >id; echo ready; wait"));
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(host, NULL, 0), host);
    char *text = read_file("id", NULL);
    long id = strtol(text, NULL, 10);
    free(text);
    assert_true(id > 1);
    for (int i = 0; i < 60000 && is_running(id); i++)
        usleep(1000);
    assert_false(is_running(id));
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(holds_a_dialogue),
                                       TEST(reads_untidy_output),
                                       TEST(passes_more_than_pipes_hold),
                                       TEST(writes_to_a_dead_program_safely),
                                       TEST(tells_how_it_ended),
                                       TEST(times_out),
                                       TEST(a_cancel_leaves_no_process),
                                       TEST(our_death_leaves_no_process)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
