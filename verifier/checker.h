/* What the checks of all games share. A check that fails calls `reject`, which does not return, so
 * the code after a test may rely on it. All memory is freed at the end, however that comes. */
#ifndef VERIFIER_CHECKER_H
#define VERIFIER_CHECKER_H

#include "verifier.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdint.h>

#define FORMATS(pattern) __attribute__((format(printf, pattern, (pattern) + 1)))

typedef struct Checker {
    const VerifierHost *host;
    Verdict *verdict;
    jmp_buf ending;
    struct Block *blocks;
    size_t memory_used;
    uint64_t work;
    int version;          /* of the format */
    const char *at, *end; /* the unread lines before the checksum; a NUL is at `end` */
    size_t line;          /* the line that a reason names, or 0 for none */
} Checker;

/* Adds to the statement, which is shown only if the whole check passes. */
void declare(Checker *checker, const char *format, ...) FORMATS(2);

/* Each ends the check. */
_Noreturn void reject(Checker *checker, const char *format, ...) FORMATS(2);
_Noreturn void abandon(Checker *checker, Finding finding, const char *format, ...) FORMATS(3);
_Noreturn void run_out_of_memory(Checker *checker);

/* Gives up if the host says to stop. */
void heed_host(Checker *checker);

/* Counts steps of work, and now and then heeds the host. */
static inline void spend(Checker *checker, uint64_t steps) {
    checker->work += steps;
    if (checker->work > 1 << 16)
        heed_host(checker);
}

/* Returns count * size zero bytes. */
void *allocate(Checker *checker, size_t count, size_t size);

/* Returns the array, which may be NULL and may move, with room for `count` items. */
void *enlarge(Checker *checker, void *array, size_t count, size_t size);

/* As realloc, for memory that is freed with the rest. A size of 0 frees it now. */
void *reallocate(Checker *checker, void *memory, size_t size);

void release_all(Checker *checker);

#endif
