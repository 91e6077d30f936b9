/* What every cmocka test needs. */
#pragma once

#include "base/context.h"
#include "os/confinement.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A test whose `*state` is a fresh Context, and whose working folder is new and empty. It fails if
 * it leaves memory of that context allocated. */
#define TEST(test) cmocka_unit_test_setup_teardown(test, test_begin, test_end)
int test_begin(void **state);
int test_end(void **state);

/* What else the WebAssembly build lacks. Linux's calls are flock, mkfifo, dup2, setrlimit and
 * inotify, some of which only pretend to work there. */
enum { HAS_COMPILER = HAS_PROCESSES, HAS_THREADS = HAS_PROCESSES, HAS_LINUX_CALLS = HAS_PROCESSES };

/* For a case that is all about something which a build may lack. It is then listed as skipped. */
#define skip_unless(condition) ((condition) ? (void)0 : skip())

/* False if these words name rules in C, --compile always or --program, and the build lacks that. */
bool build_takes(const char *words);

/* The highest number of threads that is worth a run of its own, in a loop up to `most`. */
static inline int threads_up_to(int most) { return HAS_THREADS ? most : 1; }

/* Gives the test's context, and each question that it asks, this tuning. NULL is the usual one. */
void tune_searches(const struct SearchTuning *tuning);
const struct SearchTuning *present_tuning(void);

/* Fails with the context's message unless the call gives ZM_OK. */
#define assert_ok(context, call) expect_status(context, call, ZM_OK, "", __FILE__, __LINE__)

/* Fails unless the call gives this status, with `part` in the context's message. */
#define assert_fails(context, call, status, part)                                                  \
    expect_status(context, call, status, part, __FILE__, __LINE__)

#define assert_contains(text, part) expect_part(text, part, __FILE__, __LINE__)

void expect_status(const Context *context, zm_status status, zm_status expected, const char *part,
                   const char *file, int line);
void expect_part(const char *text, const char *part, const char *file, int line);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);

/* The file's bytes and a NUL, for the caller to free(). `size` may be NULL. */
char *read_file(const char *path, size_t *size);
