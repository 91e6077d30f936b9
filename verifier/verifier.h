/* Checks a certificate, as docs/certificates.md defines it, from the game's rules alone.
 * Nothing in this folder uses the solvers. Start reading at verifier.c. */
#ifndef VERIFIER_VERIFIER_H
#define VERIFIER_VERIFIER_H

#include <stdbool.h>
#include <stddef.h>

/* The numbers are exit codes. */
typedef enum Finding {
    FINDING_PROVED,
    FINDING_REJECTED,
    FINDING_NOT_TRIED, /* the file cannot be read, or its rules may not be run */
    FINDING_GAVE_UP    /* for want of memory or time */
} Finding;

typedef struct VerifierHost {
    /* Stores up to `room` bytes of the certificate. Returns how many, 0 at its end, or -1. */
    ptrdiff_t (*read)(void *user, char *bytes, size_t room);
    bool (*should_stop)(void *user); /* is asked often; may be NULL */
    void *user;
    size_t memory_limit;
    bool trust_rules;       /* whether rules in C may be compiled and run */
    bool forbids_processes; /* and so all rules files, which are run in one */
} VerifierHost;

enum { VERDICT_SIZE = 8192 };

typedef struct Verdict {
    Finding finding;
    char text[VERDICT_SIZE]; /* the statement proved, or else the reason; printable ASCII */
} Verdict;

/* A rules file is run in a child process, which is gone when this returns. */
void verify_certificate(const VerifierHost *host, Verdict *verdict);

#endif
