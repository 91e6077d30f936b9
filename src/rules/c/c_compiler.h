/* Compiles a C rules file with the system's compiler, and loads it. */
#pragma once

#include "base/text.h"
#include "os/shared_library.h"

/* Gives the library, for the caller to close. Each has variables of its own, even for one source.
 * A file that does not compile is ZM_BAD_INPUT, with the compiler's first error.
 * `imports` takes what imports_list gives. */
zm_status c_compile(Context *context, const char *path, const Text *source, Text *imports,
                    SharedLibrary **out);

/* Whether the source includes no file of the user's, so that it alone defines the game. */
bool c_is_self_contained(const Text *source);

/* The first of the imports through which two instances might share state or print, up to a space;
 * or NULL. */
const char *c_find_shared_import(const Text *imports);

/* These count and shift bits, and so cannot change how a float is rounded. */
const char *c_flags_of_kernel(Kernel kernel);
