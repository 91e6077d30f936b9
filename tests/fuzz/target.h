/* The fuzzer's targets, one for each kind of text or file that the product parses. A target runs in
 * an empty folder, and aborts if something is wrong. An input that once did joins its seeds. */
#pragma once

#include "base/context.h"

typedef void SeedSink(const char *bytes, size_t size);

typedef struct Target {
    const char *name;
    void (*run)(char *bytes, size_t size); /* a NUL follows the bytes, which it may change */
    const char *const *seeds;              /* up to a NULL; may be NULL */
    void (*more_seeds)(SeedSink *sink);    /* may be NULL */
} Target;

extern const Target target_words, target_values, target_cases, target_layouts, target_expressions,
    target_notation, target_graphs, target_moves, target_certificates, target_checkpoints,
    target_shards, target_lua_files;

/* Up to a NULL. */
extern const Target *const all_targets[];

/* Each leaves the folder empty. */
void target_run(const Target *target, const char *bytes, size_t size);
void target_seeds(const Target *target, SeedSink *sink);

/* What the targets share. */

/* The strings last until the next question. */
typedef struct Response {
    zm_status status;
    const char *answer, *error;
} Response;

/* Asks the words of `question`, then `word` unless it is NULL, under small budgets. It aborts on a
 * leak, and on an error that is empty or could upset a terminal. */
Response pose(const char *question, const char *word, const char *input, size_t input_size);

/* Takes the first line off the input, and returns it. */
char *take_line(char **bytes, size_t *size);

/* Takes the first byte off the input, and returns a choice below `count`: 0 for 'a', and so on. */
size_t take_choice(char **bytes, size_t *size, size_t count);

void store(const char *path, const char *bytes, size_t size);

/* Gives the sink the files that match the pattern: each alone, or all as one seed. */
void seed_from_files(SeedSink *sink, const char *pattern, bool joined);

void insist(bool condition, const char *format, ...) PRINTF_LIKE(2, 3);
