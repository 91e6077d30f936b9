/* A program of release 1.0. It is compiled against that release's header, calls every function in
 * it, and is linked to today's shared library. */
#include "1.0/zermelo.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

typedef struct Text {
    char bytes[8192];
    size_t size;
} Text;

static int take_output(void *user, const char *bytes, size_t size) {
    Text *text = user;
    if (size >= sizeof text->bytes - text->size)
        return EPIPE;
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    return 0;
}

static void questions_are_answered(void **state) {
    zm_solver *solver = *state;
    assert_memory_equal(zm_version(), "1.", 2);
    assert_int_equal(zm_ask(solver, "count paper-strip n=1..1e6"), ZM_OK);
    assert_string_equal(zm_answer(solver), "852938\n");
    assert_string_equal(zm_field(solver, "count"), "852938");
    assert_int_equal(zm_exit_code(solver), 0);

    const char *const words[] = {"solve", "nim", "heaps=3,4,5"};
    assert_int_equal(zm_ask_words(solver, 3, words), ZM_OK);
    assert_string_equal(zm_field(solver, "winner"), "first");
    assert_string_equal(zm_field(solver, "heaps"), "[3,4,5]");
    assert_null(zm_field(solver, "colour"));
}

static void each_status_is_an_exit_code(void **state) {
    zm_solver *solver = *state;
    assert_int_equal(zm_ask(solver, "check dot n=1..9 --claim 'n > 0'"), ZM_NO);
    assert_int_equal(zm_exit_code(solver), 1);
    assert_int_equal(zm_ask(solver, "solve dott n=1"), ZM_BAD_INPUT);
    assert_int_equal(zm_exit_code(solver), 2);
    assert_non_null(strstr(zm_error(solver), "dott"));
    zm_cancel(solver);
    assert_int_equal(zm_ask(solver, "count grundy n=1..1e5"), ZM_LIMIT);
    assert_int_equal(zm_exit_code(solver), 3);
    assert_int_equal(zm_ask(solver, "solve dot n=1"), ZM_OK);
}

static void output_goes_to_its_callback(void **state) {
    zm_solver *solver = *state;
    Text text = {0};
    zm_on_output(solver, take_output, &text);
    assert_int_equal(zm_ask(solver, "table paper-strip n=1..2 --format bfile"), ZM_OK);
    assert_string_equal(text.bytes, "1 0\n2 1\n");
    assert_string_equal(zm_answer(solver), "");
    assert_int_equal(zm_ask(solver, "table dot n=1..1e6"), ZM_LIMIT);
    assert_int_equal(zm_exit_code(solver), 0);
    zm_on_output(solver, NULL, NULL);
    assert_int_equal(zm_ask(solver, "count dot n=1..9"), ZM_OK);
    assert_string_equal(zm_answer(solver), "4\n");
}

static int take_six_rows(void *user, zm_solver *solver) {
    Text *text = user;
    return take_output(text, zm_field(solver, "nim"), 1) || text->size == 6;
}

static void rows_go_to_their_callback(void **state) {
    zm_solver *solver = *state;
    Text text = {0};
    zm_on_row(solver, take_six_rows, &text);
    assert_int_equal(zm_ask(solver, "table paper-strip n=1..9"), ZM_LIMIT);
    assert_string_equal(text.bytes, "011203");
    assert_string_equal(zm_answer(solver), "");
}

static ptrdiff_t give_a_byte(void *user, char *bytes, size_t room) {
    const char **rest = user;
    if (!room || !**rest)
        return 0;
    *bytes = *(*rest)++;
    return 1;
}

static void input_comes_from_its_callback(void **state) {
    zm_solver *solver = *state;
    const char *rest = "2\n1\n98\n";
    zm_on_input(solver, give_a_byte, &rest);
    assert_int_equal(zm_ask(solver, "solve dot --cases"), ZM_OK);
    assert_string_equal(zm_answer(solver), "Kosuke\nSakurako\n");
}

static const char *paint_the_middle(void *user, const char *prompt) {
    int *lines = user;
    return prompt && ++*lines == 1 ? "2" : NULL;
}

static void a_person_plays_through_the_prompt(void **state) {
    zm_solver *solver = *state;
    int lines = 0;
    zm_on_prompt(solver, paint_the_middle, &lines);
    assert_int_equal(zm_ask(solver, "play paper-strip n=4 --side second"), ZM_OK);
    assert_int_equal(lines, 1); /* that move ends the game */
}

static void take_note(void *user, const char *text) { take_output(user, text, strlen(text)); }

static void notes_go_to_their_callback(void **state) {
    zm_solver *solver = *state;
    Text text = {0};
    zm_on_note(solver, take_note, &text);
    assert_int_equal(zm_ask(solver, "count wythoff x=0..7 y=x..7 --winner second --audit"), ZM_OK);
    assert_string_equal(zm_answer(solver), "4\n");
    assert_non_null(strstr(text.bytes, "unmoves"));
}

typedef struct Progress {
    zm_solver *solver;
    double done, total;
} Progress;

static void cancel_when_told(void *user, const char *units, double done, double total) {
    Progress *progress = user;
    progress->done = *units ? done : -1;
    progress->total = total;
    zm_cancel(progress->solver);
}

/* The work would take days, so only the callback ends it. */
static void long_work_tells_its_progress(void **state) {
    Progress progress = {*state, -1, -1};
    zm_on_progress(progress.solver, cancel_when_told, &progress);
    assert_int_equal(zm_ask(progress.solver, "count dot n=1..1e15 --sum 'n % 7' --threads 1"),
                     ZM_LIMIT);
    assert_true(progress.done >= 0 && (progress.total == 0 || progress.done <= progress.total));
}

static void colour_is_for_a_terminal_that_wants_it(void **state) {
    zm_solver *solver = *state;
    for (int colour = 0; colour <= 1; colour++) {
        zm_set_terminal(solver, 60, 20, colour);
        assert_int_equal(zm_ask(solver, "plot wythoff x=0..9 y=0..9"), ZM_OK);
        assert_int_equal(strstr(zm_answer(solver), "\033[") != NULL, colour);
    }
}

static int begin(void **state) { return (*state = zm_new()) ? 0 : -1; }

static int end(void **state) {
    zm_free(*state);
    return 0;
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(questions_are_answered),
                                       TEST(each_status_is_an_exit_code),
                                       TEST(output_goes_to_its_callback),
                                       TEST(rows_go_to_their_callback),
                                       TEST(input_comes_from_its_callback),
                                       TEST(a_person_plays_through_the_prompt),
                                       TEST(notes_go_to_their_callback),
                                       TEST(long_work_tells_its_progress),
                                       TEST(colour_is_for_a_terminal_that_wants_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
