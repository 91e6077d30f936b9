/* The interactor, against contestants that the host's callbacks play. */
#include "support/support.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct Script {
    const char *answers;
    const char *farewell; /* printed once its input has ended; with NULL it never exits */
    size_t room;          /* the bytes that it will still read */
    bool input_ended;
    char heard[64];
} Script;

static ptrdiff_t speak(void *user, char *bytes, size_t room) {
    Script *script = user;
    (void)room;
    bool may_leave = script->farewell && (script->input_ended || !script->room);
    if (!*script->answers && !may_leave)
        return -EINTR;
    const char **next = *script->answers ? &script->answers : &script->farewell;
    if (!**next)
        return 0;
    *bytes = *(*next)++;
    return 1;
}

static ptrdiff_t take(void *user, const char *bytes, size_t size) {
    Script *script = user;
    assert_false(script->input_ended);
    script->input_ended = !size;
    if (!size || !script->room)
        return size ? -EINTR : 0;
    script->room--;
    script->heard[strlen(script->heard)] = *bytes;
    return 1;
}

static void keep_note(void *user, const char *text) { snprintf(user, MESSAGE_SIZE, "%s", text); }

static void expect_verdict(Script *script, const char *options, int code, const char *message) {
    char question[128], note[MESSAGE_SIZE] = "";
    zm_solver *solver = zm_new();
    write_file("input", "2\n2\n1\n");
    zm_on_input(solver, speak, script);
    zm_on_send(solver, take, script);
    zm_on_note(solver, keep_note, note);
    snprintf(question, sizeof question, "judge paper-strip input answer ./ %s", options);
    zm_ask(solver, question);
    assert_contains(note, message);
    assert_int_equal(zm_exit_code(solver), code);
    assert_string_equal(zm_answer(solver), "");
    zm_free(solver);
}

static const char RIGHT[] = "first\n1\nsecond\n", PATIENT[] = "--time-limit 600";
enum { READS_ALL = 63 };

static void the_contestant_reads_the_end_of_the_file(void **state) {
    (void)state;
    Script script = {.answers = RIGHT, .farewell = " \r\n\n", .room = READS_ALL};
    expect_verdict(&script, PATIENT, 42, "ok 2 cases");
    assert_string_equal(script.heard, "2\nend\n1\nend\n");
    assert_true(script.input_ended);
}

static void nothing_may_follow_the_last_game(void **state) {
    (void)state;
    static const char *const farewells[] = {"bye\n", "\n\nbye"};
    for (size_t i = 0; i < COUNT_OF(farewells); i++)
        expect_verdict(&(Script){.answers = RIGHT, .farewell = farewells[i], .room = READS_ALL},
                       PATIENT, 43, "it printed 'bye' after the last game");
}

static void a_contestant_that_does_not_read_is_heard(void **state) {
    (void)state;
    expect_verdict(&(Script){.answers = RIGHT, .farewell = ""}, PATIENT, 42, "ok 2 cases");
    expect_verdict(&(Script){.answers = "first\n1\nfirst\n"}, PATIENT, 43, "wrong side");
    expect_verdict(&(Script){.answers = ""}, "--time-limit 0.01", 43, "does not read its input");
    expect_verdict(&(Script){.answers = RIGHT, .room = 3}, "", 43, "does not read its input");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_contestant_reads_the_end_of_the_file),
                                       TEST(nothing_may_follow_the_last_game),
                                       TEST(a_contestant_that_does_not_read_is_heard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
