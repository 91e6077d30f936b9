/* Certificates made by hand, with the checksum right, so that only their logic is on trial. */
#pragma once

#include "support/support.h"
#include "verifier/verifier.h"

/* What the checker is allowed. Zero is 256 MiB, no limit of time, no trust, and version 1. */
typedef struct Terms {
    size_t memory;
    double seconds;
    bool trust_rules;
    int version; /* that check_body() gives the file */
} Terms;

/* The verdicts and strings below last until the same function's next call. */

const Verdict *check_bytes(const char *bytes, size_t size, Terms terms);

/* The whole file for these lines: the version, the body and the checksum. */
const char *sealed(const char *body);
const char *sealed_as(int version, const char *body);

const Verdict *check_body(const char *body, Terms terms);

/* The body with `old`, which must occur just once, replaced. Calls may be nested. */
const char *changed(const char *body, const char *old, const char *replacement);

#define assert_verdict(verdict, finding, part)                                                     \
    expect_verdict(verdict, finding, part, __FILE__, __LINE__)
#define assert_proves(body, part) assert_verdict(check_body(body, (Terms){0}), FINDING_PROVED, part)
#define assert_rejected(body, part)                                                                \
    assert_verdict(check_body(body, (Terms){0}), FINDING_REJECTED, part)

void expect_verdict(const Verdict *verdict, Finding finding, const char *part, const char *file,
                    int line);
