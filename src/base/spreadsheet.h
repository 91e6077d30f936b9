/* What a spreadsheet writes in a cell whose formula failed. It starts with #, as a comment does, so
 * a reader that took it for one would lose a row. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether the bytes start with such a cell, in any language: #DIV/0!, #NAME?, #N/A, #WERT!, #NV.
 * They need no NUL, and may be in UTF-8 or in a code page. */
bool starts_with_error_cell(const char *bytes, size_t length);
