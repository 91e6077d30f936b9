/* Libraries that are loaded on demand, since linking them would slow every start. */
#pragma once

#include "base/context.h"

/* A name in the library, and the offset of its pointer in the caller's struct. */
typedef struct Symbol {
    const char *name;
    size_t offset;
    bool optional;       /* the pointer is NULL if the library lacks it */
    const void *address; /* for WebAssembly, which has no loader: its libraries are linked */
} Symbol;

// clang-format off
#if defined(__wasm__)
#define SYMBOL(name, offset, optional) {NULL, offset, optional, __extension__(const void *)&(name)}
#else
#define SYMBOL(name, offset, optional) {#name, offset, optional, NULL}
#endif
// clang-format on

/* Loads the library for good, and fills the pointers in `table`. On failure the message is the
 * loader's, for the caller to add the fix to. A confined solver may call it, so `file` must be a
 * constant of ours and never a user's word. */
zm_status shared_library_load(Context *context, const char *file, const Symbol *symbols,
                              size_t count, void *table);

/* A library that is loaded until it is closed: compiled rules. */
typedef struct SharedLibrary SharedLibrary;

/* The address of a name in the library, or in one that it links, such as the C library; or NULL. */
void *shared_library_symbol(SharedLibrary *library, const char *name);

/* Whether the name is the library's own. */
bool shared_library_defines(SharedLibrary *library, const char *name);

/* Does nothing with NULL. */
void shared_library_close(SharedLibrary *library);
