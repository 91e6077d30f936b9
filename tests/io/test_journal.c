#include "io/journal.h"
#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const RECORDS[] = {"first", "", "the third record"};
static const size_t OPENING = sizeof "zermelo checkpoint 1\nsubject\n" - 1;

static void count_warning(void *user, const char *text) {
    assert_contains(text, "warning: saved is damaged");
    ++*(int *)user;
}

static Journal *open_saved(Context *context) {
    Journal *journal = NULL;
    assert_ok(context, journal_open(context, "saved", "subject", &journal));
    return journal;
}

/* Returns how many records there are. They must be the first of RECORDS. */
static size_t read_all(Context *context, Journal *journal) {
    for (size_t count = 0;; count++) {
        const void *bytes;
        size_t size;
        assert_ok(context, journal_read(journal, &bytes, &size));
        if (!bytes)
            return count;
        const char *expected = count < COUNT_OF(RECORDS) ? RECORDS[count] : "no record";
        assert_int_equal(size, strlen(expected));
        assert_memory_equal(bytes, expected, size);
    }
}

/* Appends the records that the file lacks, and returns how many it had. */
static size_t complete(Context *context) {
    Journal *journal = open_saved(context);
    size_t found = read_all(context, journal);
    for (size_t i = found; i < COUNT_OF(RECORDS); i++)
        assert_ok(context, journal_append(journal, RECORDS[i], strlen(RECORDS[i])));
    assert_ok(context, journal_sync(journal));
    journal_close(journal);
    return found;
}

static void assert_holds(const char *bytes, size_t size) {
    size_t found;
    char *file = read_file("saved", &found);
    assert_int_equal(found, size);
    assert_memory_equal(file, bytes, size);
    free(file);
}

/* How many records end within the first `size` bytes, and whether nothing follows them. */
static size_t records_within(size_t size, bool *exactly) {
    size_t count = 0, end = OPENING;
    while (count < COUNT_OF(RECORDS) && end + RECORD_HEAD + strlen(RECORDS[count]) <= size)
        end += RECORD_HEAD + strlen(RECORDS[count++]);
    *exactly = size <= end;
    return count;
}

static void records_come_back(void **state) {
    assert_int_equal(complete(*state), 0);
    Journal *journal = open_saved(*state);
    assert_int_equal(read_all(*state, journal), 3);
    journal_rewind(journal);
    assert_int_equal(read_all(*state, journal), 3);
    journal_close(journal);
}

static void a_cut_or_a_flip_loses_only_the_tail(void **state) {
    Context *context = *state;
    int warnings;
    context->budget->host = (Host){.note = count_warning, .note_user = &warnings};
    complete(context);
    size_t size;
    char *whole = read_file("saved", &size);
    for (size_t at = 0; at < size; at++) {
        bool exactly;
        size_t kept = records_within(at, &exactly);
        warnings = 0;
        write_bytes("saved", whole, at);
        assert_int_equal(complete(context), kept);
        assert_int_equal(warnings, !exactly);
        assert_holds(whole, size);

        whole[at] ^= 1;
        write_bytes("saved", whole, size);
        Journal *journal;
        if (at < OPENING) {
            assert_int_equal(journal_open(context, "saved", "subject", &journal), ZM_BAD_INPUT);
            assert_holds(whole, size);
        }
        whole[at] ^= 1;
        if (at >= OPENING) {
            assert_int_equal(complete(context), kept);
            assert_int_equal(warnings, 1 + !exactly);
            assert_holds(whole, size);
        }
    }
    free(whole);
}

static void a_record_holds_only_in_its_place(void **state) {
    complete(*state);
    size_t size, first = RECORD_HEAD + strlen(RECORDS[0]);
    char *whole = read_file("saved", &size);
    memmove(whole + OPENING, whole + OPENING + first, size - OPENING - first);
    write_bytes("saved", whole, size - first);
    assert_int_equal(complete(*state), 0);
    free(whole);
}

static void other_files_are_left_untouched(void **state) {
    static const char *const cases[][2] = {
        {"my thesis\n", "not a checkpoint"},
        {"zermelo shard 1\n", "not a checkpoint"},
        {"zermelo checkpoint 12\nsubject\n", "format version 12"},
        {"zermelo checkpoint 1\nsubjects\n",
         "another question (subjects), not of this one (subject)"},
        {"zermelo checkpoint 1\nsub\n", "another question (sub)"}};
    Journal *journal;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("saved", cases[i][0]);
        assert_fails(*state, journal_open(*state, "saved", "subject", &journal), ZM_BAD_INPUT,
                     cases[i][1]);
        assert_holds(cases[i][0], strlen(cases[i][0]));
    }
    assert_int_equal(HAS_LINUX_CALLS ? mkfifo("pipe", 0600) : symlink("/dev/null", "pipe"), 0);
    assert_fails(*state, journal_open(*state, "pipe", "", &journal), ZM_BAD_INPUT, "plain file");
    assert_fails(*state, journal_open(*state, "no/where", "", &journal), ZM_BAD_INPUT, "the path");
}

static void two_runs_cannot_share_a_file(void **state) {
    skip_unless(HAS_LINUX_CALLS);
    Journal *first = open_saved(*state), *second;
    assert_fails(*state, journal_open(*state, "saved", "subject", &second), ZM_BAD_INPUT,
                 "another run");
    journal_close(first);
    journal_close(open_saved(*state));
}

static void a_full_disk_keeps_what_was_saved(void **state) {
    skip_unless(HAS_LINUX_CALLS);
    Context *context = *state;
    Journal *journal = open_saved(context);
    assert_ok(context, journal_append(journal, RECORDS[0], strlen(RECORDS[0])));
    struct rlimit before;
    static const char large[1000];
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){500, before.rlim_max}), 0);
    zm_status status = journal_append(journal, large, sizeof large);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    assert_fails(context, status, ZM_LIMIT, "cannot write the checkpoint");
    assert_ok(context, journal_append(journal, "", 0));
    journal_close(journal);
    assert_int_equal(complete(context), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(records_come_back),
        TEST(a_cut_or_a_flip_loses_only_the_tail),
        TEST(a_record_holds_only_in_its_place),
        TEST(other_files_are_left_untouched),
        TEST(two_runs_cannot_share_a_file),
        TEST(a_full_disk_keeps_what_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
