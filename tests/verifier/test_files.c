/* The file around a proof: as it is mailed, damaged, or made to exhaust the checker. */
#include "base/random.h"
#include "support/ask.h"
#include "verifier/forge.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char dot[] = "game dot\nn 6\nplies 7\nwinner first\n";

/* Calls `visit` with each sample but the one in C, whose check needs a compiler. */
static void for_each_sample(void (*visit)(char *text, size_t size)) {
    glob_t found;
    assert_int_equal(glob(SOURCE_ROOT "/tests/samples/*.cert", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        char *text = read_file(found.gl_pathv[i], &size);
        if (!strstr(text, "\nlanguage c\n"))
            visit(text, size);
        free(text);
    }
    globfree(&found);
}

static void check_line_ends(char *text, size_t size) {
    static const char *const ends[] = {"\r\n", "\r", "\n"};
    Verdict plain = *check_bytes(text, size, (Terms){0});
    char *copy = malloc(2 * size + 8);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        char *at = stpcpy(copy, "\xEF\xBB\xBF");
        for (size_t j = 0; j < size - 1; j++)
            at = stpcpy(at, text[j] == '\n' ? ends[i] : (char[]){text[j], '\0'});
        at = stpcpy(at, i == 0 ? "\r\n \r\n" : "");
        assert_verdict(check_bytes(copy, (size_t)(at - copy), (Terms){0}), FINDING_PROVED,
                       plain.text);
    }
    free(copy);
}

static void line_ends_and_a_byte_order_mark_do_no_harm(void **state) {
    (void)state;
    for_each_sample(check_line_ends);
    assert_proves("\n game\tdot \n\nn  6\nplies 7\nwinner first\n\n", "n = 6");
}

static void check_damage(char *text, size_t size) {
    for (size_t at = 0; at < size - 1; at++) {
        assert_verdict(check_bytes(text, at, (Terms){0}), FINDING_REJECTED, "");
        char kept = text[at];
        text[at] = (char)(kept ^ 1 << at % 8);
        assert_verdict(check_bytes(text, size, (Terms){0}), FINDING_REJECTED, "");
        text[at] = kept;
    }
}

static void a_cut_or_a_flipped_bit_is_rejected(void **state) {
    (void)state;
    for_each_sample(check_damage);
    const char *file = sealed(dot);
    assert_verdict(check_bytes(file, strlen(file) - 5, (Terms){0}), FINDING_REJECTED, "cut short");
    file = changed(file, "n 6", "n 8");
    assert_verdict(check_bytes(file, strlen(file), (Terms){0}), FINDING_REJECTED, "checksum");
}

/* Past the checksum, a changed byte of the evidence may leave another valid proof, but never one
 * of another winner. */
static void check_resealed_damage(char *text, size_t size) {
    static const char bytes[] = "0123456789 \n-,x+\"%[]|WLD\033\xff";
    Random random = {size};
    char *body = strchr(text, '\n') + 1, *end = text + size - strlen("end 0123456789abcdef\n");
    *end = '\0';
    const Terms terms = {.memory = 16 << 20, .seconds = 0.2, .version = body[-2] - '0'};
    const char *evidence = strstr(body, "\nwinner ");
    for (int trial = 0; trial < (strstr(body, "game rules") ? 40 : 400); trial++) {
        char *at = body + random_below(&random, (uint64_t)(end - body)), kept = *at;
        *at = bytes[random_below(&random, sizeof bytes - 1)];
        const Verdict *verdict = check_body(body, terms);
        *at = kept;
        for (const char *shown = verdict->text; *shown; shown++)
            assert_in_range(*shown, ' ', '~');
        if (verdict->finding == FINDING_PROVED && evidence && at > evidence)
            assert_contains(verdict->text, evidence[8] == 'f'   ? "first"
                                           : evidence[8] == 's' ? "second"
                                                                : "draw");
    }
}

static void damage_under_a_right_checksum_is_survived(void **state) {
    (void)state;
    for_each_sample(check_resealed_damage);
}

static void check_memory_caps(char *text, size_t size) {
    size_t cap = 1;
    for (; check_bytes(text, size, (Terms){.memory = cap})->finding != FINDING_PROVED;
         cap += cap < 90000 ? 30000 : 1500)
        assert_verdict(check_bytes(text, size, (Terms){.memory = cap}), FINDING_GAVE_UP, "memory");
    assert_in_range(cap, 2, 1 << 20);
}

static void too_little_memory_is_no_verdict(void **state) {
    (void)state;
    for_each_sample(check_memory_caps);
}

static void a_newer_version_is_named(void **state) {
    (void)state;
    const char *file = changed(sealed(dot), "certificate 1", "certificate 99");
    assert_verdict(check_bytes(file, strlen(file), (Terms){0}), FINDING_REJECTED, "version 99");
}

static void nothing_may_follow_the_proof(void **state) {
    (void)state;
    assert_rejected(changed(dot, "first", "first too"), "line 5: the line should end before 'too'");
    assert_rejected(changed(dot, "first", "first\nn 7"), "line 6: the proof has ended");
    assert_rejected(changed(dot, "dot", "\033[2J"), "no game '?[2J'");
}

static void the_verb_tells_the_four_outcomes_apart(void **state) {
    (void)state;
    write_file("good.cert", sealed(dot));
    assert_string_equal(ask("verify good.cert"), "Proved. In dot with n = 6, the first player, "
                                                 "Sakurako, wins with move 7.\n");
    assert_contains(ask("verify good.cert --json"), "\"valid\":true");
    assert_reply(ask_with(sealed(dot), "verify -"), ZM_OK, "");

    write_file("bad.cert", sealed(changed(dot, "first", "second")));
    assert_string_equal(ask_fails(ZM_NO, "", "verify bad.cert").answer,
                        "Not proved: line 5: move 7 is the other player's\n");
    Reply reply = ask_fails(ZM_NO, "", "verify bad.cert --json");
    assert_string_equal(reply_field(reply, "statement"), "null");
    assert_contains(reply_field(reply, "reason"), "line 5");

    ask_fails(ZM_BAD_INPUT, "none.cert", "verify none.cert");
    ask_fails(ZM_BAD_INPUT, "one certificate", "verify good.cert bad.cert");
    write_file("slow.cert", sealed("game rules\nname \"\nlanguage lua\n|while true do end\n"));
    ask_fails(ZM_LIMIT, "time", "verify slow.cert --time 0.05");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(line_ends_and_a_byte_order_mark_do_no_harm),
        TEST(a_cut_or_a_flipped_bit_is_rejected),
        TEST(damage_under_a_right_checksum_is_survived),
        TEST(too_little_memory_is_no_verdict),
        TEST(a_newer_version_is_named),
        TEST(nothing_may_follow_the_proof),
        TEST(the_verb_tells_the_four_outcomes_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
