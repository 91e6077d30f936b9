/* What a compiled library needs from other libraries. */
#pragma once

#include "base/text.h"

/* Takes the bytes of a library for this machine, and adds each name with a space after it. It adds
 * "_Thread_local" if there is such a variable, and "unknown-libraries" if it cannot tell. */
void imports_list(const Text *library, Text *out);
