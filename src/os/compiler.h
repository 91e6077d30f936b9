/* Compiles C with the system's compiler, $CC or cc, and loads the result. */
#pragma once

#include "base/text.h"
#include "os/shared_library.h"

typedef struct Compilation {
    const char *path; /* for messages; #include "..." also looks beside it */
    const char *source, *flags;
    /* If the first error has this name, these flags are tried instead. Both may be NULL. */
    const char *late_name, *late_flags;
    const char *header_name, *header; /* of a file for the source to include */
    bool may_cache;                   /* the result depends on no other file of the user's */
    bool is_cache_only;               /* give NULL rather than run the compiler */
} Compilation;

/* Each library has variables of its own, even for one source. If the compiler refuses the source,
 * this gives ZM_OK and NULL. `log` takes what the compiler printed, and `imports`, unless it
 * is NULL, what imports_list gives. If it sets `*out`, close that whatever the status. */
zm_status compiler_load(const Compilation *job, Text *log, Text *imports, SharedLibrary **out);
