#include "verifier/forge.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct Feed {
    const char *bytes;
    size_t size;
    double deadline;
} Feed;

/* Small reads, so that line ends and the byte order mark fall across them. */
static ptrdiff_t feed_bytes(void *user, char *bytes, size_t room) {
    Feed *feed = user;
    size_t size = feed->size < 64 ? feed->size > 0 : feed->size / 8;
    size = size < room ? size : room;
    memcpy(bytes, feed->bytes, size);
    feed->bytes += size;
    feed->size -= size;
    return (ptrdiff_t)size;
}

static bool is_late(void *user) { return clock_seconds() > ((const Feed *)user)->deadline; }

const Verdict *check_bytes(const char *bytes, size_t size, Terms terms) {
    static Verdict verdict;
    Feed feed = {bytes, size, clock_seconds() + terms.seconds};
    VerifierHost host = {feed_bytes, terms.seconds > 0 ? is_late : NULL, &feed,
                         terms.memory ? terms.memory : 256 << 20, .trust_rules = terms.trust_rules};
    verify_certificate(&host, &verdict);
    return &verdict;
}

const char *sealed(const char *body) { return sealed_as(1, body); }

const char *sealed_as(int version, const char *body) {
    static char *file;
    size_t room = strlen(body) + 64;
    free(file);
    file = malloc(room);
    assert_non_null(file);
    size_t size = (size_t)snprintf(file, room, "zermelo certificate %d\n%s", version, body);
    snprintf(file + size, room - size, "end %016" PRIx64 "\n", (uint64_t)XXH64(file, size, 0));
    return file;
}

const Verdict *check_body(const char *body, Terms terms) {
    const char *file = sealed_as(terms.version ? terms.version : 1, body);
    return check_bytes(file, strlen(file), terms);
}

const char *changed(const char *body, const char *old, const char *replacement) {
    static char *latest;
    const char *at = strstr(body, old);
    if (!at || strstr(at + 1, old))
        fail_msg("'%s' is not in the certificate just once", old);
    char *result;
    assert_true(
        asprintf(&result, "%.*s%s%s", (int)(at - body), body, replacement, at + strlen(old)) >= 0);
    free(latest);
    return latest = result;
}

void expect_verdict(const Verdict *verdict, Finding finding, const char *part, const char *file,
                    int line) {
    if (verdict->finding == finding && strstr(verdict->text, part))
        return;
    print_error("expected %d with '%s', but got %d: %s\n", (int)finding, part,
                (int)verdict->finding, verdict->text);
    _fail(file, line);
}
