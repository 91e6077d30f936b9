/* Reads graphs from bytes, and tells what came of it. */
#pragma once

#include "graph/stream.h"
#include "support/support.h"

/* Adds the graph6 or digraph6 of each graph, with a blank between two, and stops at a failure.
 * `options` may name a format and the file, and may have the word "directed" or "undirected". */
zm_status read_all(Context *context, const void *bytes, size_t size, const char *options,
                   Text *out);

/* Fails unless the bytes give these codes. */
void assert_reads(Context *context, const void *bytes, size_t size, const char *options,
                  const char *codes);

/* A small file, with the graphs that it holds. */
typedef struct Sample {
    const char *text, *codes, *options;
} Sample;

/* Of every format. The last has no text. */
extern const Sample samples[];
