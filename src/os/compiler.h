/* Compiles C with the system's compiler, $CC or cc, and loads the result. */
#pragma once

#include "base/text.h"
#include "os/shared_library.h"

typedef struct Compilation {
    const char *path; /* for messages; #include "..." also looks beside it */
    const char *source, *flags;
    const char *late_name,
        *late_flags;                  /* if the first error has the name, try these flags instead */
    const char *header_name, *header; /* of a file for the source to include */
    bool may_cache;                   /* the result depends on no other file of the user's */
} Compilation;

/* Each library has variables of its own, even for one source. If the compiler refuses the source,
 * this gives ZM_OK and NULL. `log` takes what the compiler printed, and `imports` what imports_list
 * gives. If it sets `*out`, close that whatever the status. */
zm_status compiler_load(const Compilation *job, Text *log, Text *imports, SharedLibrary **out);
