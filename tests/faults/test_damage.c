/* Cuts each stored format at each byte, and flips a bit in each byte. */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Judges the reply to a question about the damaged file, which held these bytes before it. */
typedef void Judge(Reply reply, const char *whole_answer, const char *bytes, size_t size);

/* Writing over a file would wait for the disk. */
static void replace_file(const char *bytes, size_t size) {
    remove("file");
    write_bytes("file", bytes, size);
}

static void damage(const char *question, Judge *judge) {
    size_t size;
    char *bytes = read_file("file", &size), *whole_answer = strdup(ask("%s", question));
    for (size_t at = 0; at < size; at++) {
        replace_file(bytes, at);
        judge(ask_with(NULL, "%s", question), whole_answer, bytes, at);
        bytes[at] = (char)(bytes[at] ^ 1 << at % 8);
        replace_file(bytes, size);
        judge(ask_with(NULL, "%s", question), whole_answer, bytes, size);
        bytes[at] = (char)(bytes[at] ^ 1 << at % 8);
    }
    free(bytes);
    free(whole_answer);
}

static void judge_shard(Reply reply, const char *whole_answer, const char *bytes, size_t size) {
    (void)whole_answer, (void)bytes, (void)size;
    assert_reply(reply, ZM_BAD_INPUT, "to run again: --shard 1/2");
    assert_string_equal(reply.answer, "");
}

static void a_damaged_shard_is_named(void **state) {
    (void)state;
    static const char *const questions[] = {
        "table dot n=1..8", "count 0.77 n=1..9 --copies 3 --mod 7", "period 0.7 0.77 0.4",
        "cops cycle:4 petersen path:3 --count"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        ask("%s --shard 0/2 -o first", questions[i]);
        ask("%s --shard 1/2 -o file", questions[i]);
        damage("merge first file", judge_shard);
    }
}

static void judge_checkpoint(Reply reply, const char *whole_answer, const char *bytes,
                             size_t size) {
    if (reply.status == ZM_OK) {
        assert_string_equal(reply.answer, whole_answer);
        return;
    }
    assert_reply(reply, ZM_BAD_INPUT, "checkpoint");
    assert_string_equal(reply.answer, "");
    size_t left_size;
    char *left = read_file("file", &left_size);
    assert_int_equal(left_size, size);
    assert_memory_equal(left, bytes, size);
    free(left);
}

static void a_damaged_checkpoint_is_mended_or_refused(void **state) {
    (void)state;
    static const char *const questions[] = {"table 0.6 n=0..70 --checkpoint file",
                                            "period 0.7 0.77 --threads 1 --checkpoint file",
                                            "cops cycle:4 petersen --threads 1 --checkpoint file"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        remove("file");
        ask("%s", questions[i]);
        damage(questions[i], judge_checkpoint);
    }
}

/* The only harmless damage is to the last line's end. */
static void judge_certificate(Reply reply, const char *whole_answer, const char *bytes,
                              size_t size) {
    (void)bytes, (void)size;
    if (reply.status == ZM_OK)
        assert_string_equal(reply.answer, whole_answer);
    else
        assert_reply(reply, ZM_NO, "");
}

static void a_damaged_certificate_proves_nothing_else(void **state) {
    (void)state;
    static const char *const questions[] = {"solve dot n=6", "period subtract:1,3,4",
                                            "solve 0.77 n=4 --misere",
                                            "solve cops graph=cycle:4 k=1"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        ask("%s --certificate file", questions[i]);
        damage("verify file", judge_certificate);
    }
}

/* A file that is cut to nothing is one without graphs. */
static void judge_packed(Reply reply, const char *whole_answer, const char *bytes, size_t size) {
    (void)bytes;
    if (reply.status != ZM_OK)
        assert_reply(reply, ZM_BAD_INPUT, "file");
    else if (size)
        assert_string_equal(reply.answer, whole_answer);
}

static void damaged_gzip_gives_no_other_census(void **state) {
    (void)state;
    gzFile packed = gzopen("file", "wb");
    assert_true(gzputs(packed, "C~\nDhc\nIheA@GUAo\nC~\nDhc\n") > 0);
    assert_int_equal(gzclose(packed), Z_OK);
    damage("cops file --count --threads 1", judge_packed);
}

/* Blocks of NULs are what a power cut leaves in a file. */
static void a_nul_in_a_name_is_refused(void **state) {
    (void)state;
    static const char codes[] = "C~ first\nC~ sec\0nd\n";
    write_bytes("file", codes, sizeof codes - 1);
    ask_fails(ZM_BAD_INPUT, "file:2: the line has a NUL", "cops file --input graph6");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_damaged_shard_is_named),
        TEST(a_damaged_checkpoint_is_mended_or_refused),
        TEST(a_damaged_certificate_proves_nothing_else),
        TEST(a_nul_in_a_name_is_refused),
        TEST(damaged_gzip_gives_no_other_census),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
