/* What every cmocka test needs. */
#pragma once

#include "base/context.h"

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
