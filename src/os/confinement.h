/* What zm_confine forbids, and what WebAssembly lacks. Each function of os/ that takes a path or
 * starts a process asks here first, so no verb can forget to. A verb asks too only if it must
 * refuse before any work. */
#pragma once

#include "base/context.h"

typedef enum Access { ACCESS_READ, ACCESS_WRITE, ACCESS_PROCESS, ACCESS_COMPILER } Access;

static inline bool is_confined(const Context *context) { return context->budget->host.is_confined; }

#if defined(__wasm__)
enum { HAS_PROCESSES = false };
#else
enum { HAS_PROCESSES = true };
#endif

/* ZM_BAD_INPUT if the solver is confined, and ZM_LIMIT if the build lacks the access. The message
 * starts with `subject`, which is what the user named, and does not depend on what the disk holds.
 */
zm_status confinement_check(Context *context, Access access, const char *subject);
