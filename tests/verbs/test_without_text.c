/* zm_run gives the rows that --json gives, and writes nothing. */
#include "base/text.h"
#include "base/word_list.h"
#include "support/support.h"

typedef struct Recording {
    Text rows;
    const char *input;
    size_t bytes_written;
} Recording;

static int record_row(void *user, zm_solver *solver) {
    Text *rows = &((Recording *)user)->rows;
    for (size_t i = 0; zm_field_name(solver, i); i++) {
        const char *name = zm_field_name(solver, i), *value = zm_field(solver, name);
        text_format(rows, "%s=%s ", name, value ? value : "null");
    }
    text_add_char(rows, '\n');
    return 0;
}

static int count_bytes(void *user, const char *bytes, size_t size) {
    (void)bytes;
    ((Recording *)user)->bytes_written += size;
    return 0;
}

static ptrdiff_t give_input(void *user, char *bytes, size_t room) {
    Recording *recording = user;
    if (!*recording->input || !room)
        return 0;
    *bytes = *recording->input++;
    return 1;
}

/* The words are a verb, its operands, and then NAME=VALUE for each parameter and option. */
static zm_status record(Recording *recording, const char *question, bool as_json) {
    WordList list;
    assert_int_equal(word_list_split(recording->rows.context, question, &list), ZM_OK);
    zm_solver *solver = zm_new();
    zm_on_row(solver, record_row, recording);
    zm_on_output(solver, count_bytes, recording);
    zm_on_input(solver, give_input, recording);
    zm_request *request;
    assert_int_equal(zm_request_new(solver, list.words[0], &request), ZM_OK);
    for (size_t i = 1; i < list.count; i++) {
        char *word = (char *)list.words[i], *equals = strchr(word, '=');
        if (equals)
            *equals = '\0';
        assert_int_equal(equals         ? zm_set_notation(request, word, equals + 1)
                         : *word == '-' ? zm_set_integer(request, word, 1)
                                        : zm_add_operand(request, word),
                         ZM_OK);
    }
    if (as_json)
        assert_int_equal(zm_set_integer(request, "--json", 1), ZM_OK);
    zm_status status = as_json ? zm_run_with_text(request, NULL) : zm_run(request, NULL);
    zm_request_free(request);
    zm_free(solver);
    word_list_free(recording->rows.context, &list);
    return status;
}

static void each_verb_gives_the_rows_of_json(void **state) {
    static const char *const questions[] = {
        "solve paper-strip n=6 --stats",
        "solve paper-strip n=6 --after=2 --moves=3",
        "solve paper-strip --cases --moves=1",
        "table wythoff x=0..3 y=x..3 '--where=x + y > 1'",
        "count paper-strip n=1..99 --stats",
        "count paper-strip n=1..9 --copies=3",
        "period 0.77",
        "period 0.77 0.137",
        "check dot n=1..9 '--claim=n % 2 == 0'",
        "check dot n=1..9 --claim=true",
        "check dot n=1..9 '--program=echo first'",
        "judge paper-strip n=4 '--program=echo second; cat >/dev/null'",
        "games",
        "games dot"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (!build_takes(questions[i]))
            continue;
        Recording plain = {text_new(*state), "2 5 6", 0}, json = plain;
        zm_status status = record(&json, questions[i], true);
        assert_in_range(status, ZM_OK, ZM_NO);
        assert_int_equal(record(&plain, questions[i], false), status);
        assert_true(json.rows.length && json.bytes_written);
        assert_string_equal(text_string(&plain.rows), json.rows.bytes);
        assert_int_equal(plain.bytes_written, 0);
        text_free(&plain.rows);
        text_free(&json.rows);
    }
}

static void a_dialogue_is_refused(void **state) {
    Recording recording = {text_new(*state), "quit\n", 0};
    assert_int_equal(record(&recording, "play paper-strip n=6", false), ZM_BAD_INPUT);
    assert_int_equal(recording.bytes_written, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(each_verb_gives_the_rows_of_json),
                                       TEST(a_dialogue_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
