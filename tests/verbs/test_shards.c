/* Shards of tables and counts merge into what the whole command prints, and a bad set into nothing.
 */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Writes part.0 and so on, and returns their names, the last first. */
static const char *write_shards(const char *question, int count) {
    static char names[4096];
    size_t used = 0;
    for (int index = count - 1; index >= 0; index--) {
        assert_string_equal(ask("%s --shard %d/%d -o part.%d --threads %d", question, index, count,
                                index, 1 + index % 2),
                            "");
        used += (size_t)snprintf(names + used, sizeof names - used, " part.%d", index);
    }
    return names;
}

static void assert_merges(const char *question, int count) {
    char *whole = strdup(ask("%s", question));
    const char *names = write_shards(question, count);
    if (strcmp(ask("merge%s", names), whole) != 0)
        fail_msg("%d shards of '%s' merge into another answer", count, question);
    free(whole);
}

static void assert_each_merges(const char *const *questions, size_t count) {
    static const int counts[] = {1, 2, 3, 7};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < COUNT_OF(counts); j++)
            assert_merges(questions[i], counts[j]);
}

static void tables_merge(void **state) {
    (void)state;
    static const char *const questions[] = {
        "table dot n=1..120",
        "table dot n=5",
        "table dot n=1..3 --format csv",
        "table dot n=9,1..4,7,7 --format jsonl",
        "table dot n=1..9 --json --fields plies",
        "table paper-strip n=0..60 --format bfile",
        "table grundy n=0..300 --where 'nim == 0' --format csv",
        "table dot n=1..50 --where 'n > 48'",
        "table dot n=1..50 --where 'n > 50' --format csv",
        "table dot n=1..50 --where 'n > 50' --format jsonl",
        "table dot n=9223372036854775800..9223372036854775807",
        "table 0.77 heaps=3,4,5",
        "table 0.77 n=0..12 --misere",
        "table catch-me n=1..4 m=n..2*n-1 a=1,3 b=a..3 --fields capture,name --method search",
        "table catch-me b=1..12 a=2 m=b..5 n=2 --format csv --stats"};
    assert_each_merges(questions, COUNT_OF(questions));
    assert_merges("table dot n=1..200000 --format csv", 2);
}

static void counts_merge(void **state) {
    (void)state;
    static const char *const questions[] = {
        "count dot n=2",
        "count paper-strip n=1..1e18",
        "count paper-strip n=0..9223372036854775807 --winner second --json",
        "count paper-strip n=1..5000 --where 'nim == 3' --sum 'n * n'",
        "count dot n=1..100 --where 'n > 100'",
        "count dot n=1..100 --sum '50 - n * n' --mod 97",
        "count dot n=9223372036854775000..9223372036854775807 --sum 'n * n * n'",
        "count catch-me n=1..6 m=n..6 a=1..3 b=1..4 --winner Alex --mod 10^9+7",
        "count 0.77 n=1..100 --copies 30",
        "count 0.77 n=1..4 --copies 5 --unordered --winner second",
        "count 0.77 n=1..100 --copies 1e12 --mod 10^9+7 --where 'n % 3 == 0'",
        "count grundy n=1..40 --copies 3 --where 'winner == \"second\"' --json"};
    assert_each_merges(questions, COUNT_OF(questions));
}

static void spelling_does_not_make_a_stranger(void **state) {
    (void)state;
    ask("count 0.07 n=1..1000 --mod 1000 --sum n --shard 0/2 -o a");
    ask("count --sum n .070 --kernel scalar --shard 1/2 N=1..1e3 --memory 64M --mod 10^3 -o b");
    char *whole = strdup(ask("count 0.07 n=1..1000 --sum n --mod 1000"));
    assert_string_equal(ask("merge a b"), whole);
    assert_string_equal(ask("merge a b -o whole"), "");
    char *written = read_file("whole", NULL);
    assert_string_equal(written, whole);
    free(written);
    free(whole);
}

static void more_shards_merge_than_files_may_be_open(void **state) {
    (void)state;
    skip_unless(HAS_LINUX_CALLS);
    struct rlimit before, low;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    low = (struct rlimit){32, before.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &low), 0);
    assert_merges("table dot n=1..30", 50);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &before), 0);
}

static void assert_refused(const char *names, const char *fault, const char *again) {
    Reply reply = ask_fails(ZM_BAD_INPUT, fault, "merge %s", names);
    assert_contains(reply.error, again);
    assert_string_equal(reply.answer, "");
}

static void missing_shards_are_named(void **state) {
    (void)state;
    write_shards("table catch-me n=2..1e1 m=n a=1,2 b=2*a-1..n+a --where 'n > 2'", 8);
    assert_refused("part.1 part.4 part.2", "--shard 0/8, 3/8, 5/8 to 7/8 of",
                   "\n  zermelo table catch-me n=2..1e1 m=n a=1,2 b='2*a-1..n+a' --where 'n > 2' "
                   "--shard 7/8 -o part.7");
    assert_refused("part.0 part.1 part.2 part.3 part.4 part.5 part.6 part.77",
                   "part.77: cannot open it", "--shard 7/8 of");
    ask("count dot n=1..9 --shard 999999/1000000 -o last");
    assert_refused("last", "and likewise for 9999", "--shard 0/1000000 to 999998/1000000 of");
}

static void the_question_stands_in_for_a_command_that_is_unknown_or_too_long(void **state) {
    (void)state;
    assert_refused("'" SOURCE_ROOT "/tests/samples/count-1-of-2.shard'",
                   "--shard 0/2 of the command that made",
                   "count catch-me n=1..3 m=n..n+1 b=1,2 a=2 --mod 1000 --sum 'n'");
    ask("count dot n=1..9 --where 'n > 2%3000s' --shard 0/2 -o long", "");
    assert_refused("long", "--shard 1/2 of the command that made long", "count dot n=1..9");
}

static void doubles_are_refused(void **state) {
    (void)state;
    write_shards("count dot n=1..100", 2);
    ask("count dot n=1..100 --shard 1/2 -o copy");
    assert_refused("part.0 part.1 copy", "copy: shard 1 is doubled", "part.1");
    assert_refused("part.0 part.0", "shard 0 is doubled", "--shard 1/2 of");
}

static void strangers_are_refused(void **state) {
    (void)state;
    static const char *const strangers[] = {
        "count paper-strip n=1..101 --shard 1/3",
        "count paper-strip n=1..100 --shard 1/4",
        "count grundy n=1..100 --shard 1/3",
        "table paper-strip n=1..100 --shard 1/3",
        "count paper-strip n=1..100 --shard 1/3 --mod 7",
        "count paper-strip n=1..100 --shard 1/3 --json",
        "count paper-strip n=1..100 --shard 1/3 --winner second",
        "count paper-strip n=1..100 --shard 1/3 --where 'n > 3'"};
    write_shards("count paper-strip n=1..100", 3);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        ask("%s -o other", strangers[i]);
        assert_refused("other part.0 part.2", "other: the shard is foreign", "--shard 1/3 of");
        assert_refused("part.0 part.1 part.2 other", "other: the shard is foreign", "");
    }
    ask("table catch-me n=1..2 m=1..2 a=1 b=1 --shard 0/2 -o a");
    ask("table catch-me m=1..2 n=1..2 a=1 b=1 --shard 1/2 -o b");
    assert_refused("a b", "b: the shard is foreign", "--shard 1/2 of");
}

static void other_files_are_refused(void **state) {
    (void)state;
    write_shards("table dot n=1..9", 2);
    write_file("empty", "");
    write_file("newer", "zermelo shard 2\n");
    assert_refused("part.0 empty", "empty: this is not a shard file", "--shard 1/2 of");
    if (HAS_LINUX_CALLS) {
        assert_int_equal(mkfifo("pipe", 0600), 0);
        assert_refused("part.0 pipe", "pipe: this is not a shard file", "--shard 1/2 of");
    }
    assert_refused(". part.1", "this is not a shard file", "--shard 0/2 of");
    assert_refused("newer", "format version 2", "run them again");
    FILE *file = fopen("part.1", "a");
    assert_non_null(file);
    fputc('\n', file);
    fclose(file);
    assert_refused("part.0 part.1", "part.1: the shard is corrupt", "--shard 1/2 of");
    ask_fails(ZM_BAD_INPUT, "takes the shards' files", "merge");
    ask_fails(ZM_BAD_INPUT, "something else", "merge part.0 part.1 -o part.0");
}

static void only_a_damaged_shard_is_to_be_overwritten(void **state) {
    (void)state;
    static const char *const damaged[] = {"", "zermelo sh", "zermelo shard 1\nand then noise"};
    static const char *const others[] = {"my notes\n", "zermelo shard notes\n", "zermelo shard 2\n",
                                         "zermelo checkpoint 1\n"};
    ask("count dot n=1..9 --shard 0/2 -o notes0.txt");
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        write_file("notes1.txt", damaged[i]);
        assert_refused("notes0.txt notes1.txt", "notes1.txt: ", "-o notes1.txt");
        assert_null(
            strstr(ask_fails(ZM_BAD_INPUT, "", "merge notes0.txt notes1.txt").error, ".new"));
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_file("notes1.txt", others[i]);
        assert_refused("notes0.txt notes1.txt", "notes1.txt: ", "-o notes1.txt.new");
    }
    assert_int_equal(mkdir("notes1.txt.new", 0700), 0);
    assert_refused("notes0.txt notes1.txt.new", "not a shard file", "-o notes1.txt.new.new");
}

static void many_faults_leave_room_for_the_remedy(void **state) {
    (void)state;
    char names[8192] = "part.0";
    write_shards("count dot n=1..9", 2);
    for (int i = 0; i < 30; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), " %0250d/%d", 0, i);
    assert_refused(names, "more of the files", "zermelo count dot n=1..9 --shard 1/2 -o part.1");
}

static void a_failed_shard_writes_nothing(void **state) {
    (void)state;
    static const char question[] = "table dot n=1..100000 --where '1 // (n - 90000) < 5'";
    ask_fails(ZM_BAD_INPUT, "90000", "%s", question);
    ask("%s --shard 0/2 -o part.0", question);
    ask_fails(ZM_BAD_INPUT, "90000", "%s --shard 1/2 -o part.1", question);
    ask_fails(ZM_LIMIT, "--memory", "count grundy n=1..1e9 --memory 1M --shard 1/2 -o part.1");
    assert_int_not_equal(access("part.1", F_OK), 0);
}

static void bad_shard_options_are_refused(void **state) {
    (void)state;
    static const char *const bad[] = {"1",   "/",     "1/",        "/2",  "a/b",
                                      "0/0", "1/2/3", "0/1000001", "0/-1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ask_fails(ZM_BAD_INPUT, "write 0/8", "count dot n=1..9 --shard %s -o part", bad[i]);
    ask_fails(ZM_BAD_INPUT, "count from 0", "count dot n=1..9 --shard 2/2 -o part");
    ask_fails(ZM_BAD_INPUT, "count from 0", "count dot n=1..9 --shard=-1/2 -o part");
    ask_fails(ZM_BAD_INPUT, "add -o FILE", "count dot n=1..9 --shard 0/2");
    ask_fails(ZM_BAD_INPUT, "--shard", "solve dot n=1 --shard 0/2 -o part");
    ask_fails(ZM_BAD_INPUT, "empty", "count dot n=9..1 --shard 0/2 -o part");
    assert_int_not_equal(access("part", F_OK), 0);
}

/* A shard of this release has to merge with one of the first. */
static void the_samples_still_merge(void **state) {
    (void)state;
    ask("table paper-strip n=0..3 --format csv --fields nim --shard 1/2 -o rows");
    assert_string_equal(ask("merge '%s/tests/samples/table-0-of-2.shard' rows", SOURCE_ROOT),
                        "n,nim\n0,0\n1,0\n2,1\n3,1\n");
    ask("count catch-me n=1..3 m=n..n+1 a=2 b=1,2 --sum n --mod 1000 --shard 0/2 -o totals");
    char *whole = strdup(ask("count catch-me n=1..3 m=n..n+1 a=2 b=1,2 --sum n --mod 1000"));
    assert_string_equal(ask("merge totals '%s/tests/samples/count-1-of-2.shard'", SOURCE_ROOT),
                        whole);
    free(whole);
    const char *second = "'" SOURCE_ROOT "/tests/samples/command-1-of-2.shard'";
    assert_refused(second, "zermelo table paper-strip n=0..3 --format csv --fields nim --shard 0/2",
                   "command-0-of-2.shard");
    assert_string_equal(ask("merge '%s/tests/samples/table-0-of-2.shard' %s", SOURCE_ROOT, second),
                        "n,nim\n0,0\n1,0\n2,1\n3,1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(tables_merge),
        TEST(counts_merge),
        TEST(spelling_does_not_make_a_stranger),
        TEST(more_shards_merge_than_files_may_be_open),
        TEST(missing_shards_are_named),
        TEST(the_question_stands_in_for_a_command_that_is_unknown_or_too_long),
        TEST(doubles_are_refused),
        TEST(strangers_are_refused),
        TEST(other_files_are_refused),
        TEST(only_a_damaged_shard_is_to_be_overwritten),
        TEST(many_faults_leave_room_for_the_remedy),
        TEST(a_failed_shard_writes_nothing),
        TEST(bad_shard_options_are_refused),
        TEST(the_samples_still_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
