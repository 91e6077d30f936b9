/* Certificates, with the checksum made right. What the verifier accepts, the solver must confirm.
 */
#include "fuzz/target.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Makes the question that a statement answers, if it is about a position of a game with a name. */
static bool question_of(const char *statement, char *question, size_t room) {
    char n[24], m[24], a[24], b[24], game[200], heaps[200];
    const char *position = strstr(statement, "The position [");
    if (sscanf(statement, "Proved. In dot with n = %23[1-9]%23[0-9,]", n, m) == 2) {
        snprintf(question, room, "solve dot n=%s%.*s", n, (int)strcspn(m, ","), m);
    } else if (sscanf(statement,
                      "Proved. In catch-me with n = %23[0-9], m = %23[0-9], a = %23[0-9] and b = "
                      "%23[0-9]",
                      n, m, a, b) == 4) {
        snprintf(question, room, "solve catch-me n=%s m=%s a=%s b=%s", n, m, a, b);
    } else if (position && sscanf(statement, "Proved. In the heap game %199[^ (]", game) == 1 &&
               sscanf(position, "The position [%199[0-9 ]]", heaps) == 1) {
        game[strlen(game) - 1] = '\0';
        snprintf(question, room, "solve %s 'heaps=%s'%s", game, heaps,
                 strstr(statement, "misere") ? " --misere" : "");
    } else {
        return false;
    }
    return true;
}

static void confirm(const char *statement) {
    char question[512];
    bool first = strstr(statement, "first player");
    if (!question_of(statement, question, sizeof question) || strchr(statement, '?'))
        return;
    Response solved = pose(question, "--json", NULL, 0);
    insist(solved.status != ZM_OK || strstr(solved.answer, first ? "\"first\"" : "\"second\""),
           "the verifier accepts another winner than %s", solved.answer);
}

static void run_certificates(char *bytes, size_t size) {
    pose("verify -", NULL, bytes, size);
    const char *end = strstr(bytes, "\nend ");
    int length = (int)(end ? (size_t)(end + 1 - bytes) : strlen(bytes));
    char *sealed;
    length = asprintf(&sealed, "%.*send %016" PRIx64 "\n", length, bytes,
                      (uint64_t)XXH64(bytes, (size_t)length, 0));
    if (length < 0)
        abort();
    Response verdict = pose("verify -", NULL, sealed, (size_t)length);
    free(sealed);
    /* Lua cannot crash, so that is the checker's own process. */
    insist(!strstr(verdict.answer, "the rules crashed"), "%s", verdict.answer);
    if (verdict.status == ZM_OK)
        confirm(verdict.answer);
}

static void seed_certificates(SeedSink *sink) {
    seed_from_files(sink, SOURCE_ROOT "/tests/samples/*.cert", false);
}

const Target target_certificates = {
    .name = "certificates", .run = run_certificates, .more_seeds = seed_certificates};
