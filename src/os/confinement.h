/* What zm_confine forbids. Each function of os/ that takes a path or starts a process asks here
 * first, so no verb can forget to. A verb asks too only if it must refuse before any work. */
#pragma once

#include "base/context.h"

typedef enum Access { ACCESS_READ, ACCESS_WRITE, ACCESS_PROCESS, ACCESS_COMPILER } Access;

static inline bool is_confined(const Context *context) { return context->budget->host.is_confined; }

/* ZM_BAD_INPUT if the solver is confined. The message starts with `subject`, which is what the
 * user named, and does not depend on what the disk holds. */
zm_status confinement_check(Context *context, Access access, const char *subject);
