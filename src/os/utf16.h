/* UTF-16, through the system's iconv. */
#pragma once

#include "base/text.h"

/* Adds the whole characters to `out` as UTF-8, and tells how many bytes they took. A lone surrogate
 * becomes three stray bytes. */
zm_status utf16_decode(Text *out, bool big_endian, char *bytes, size_t size, size_t *taken);
