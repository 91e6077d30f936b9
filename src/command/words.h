/* The words after a verb, sorted into a request. */
#pragma once

#include "api/request.h"

/* Like the request's own functions, it leaves any error in the solver's `calls`. */
zm_status words_read(zm_request *request, const char *const *words, size_t count);
