/* Standard output as the input of an interactor's contestant. */
#pragma once

#include <stddef.h>

/* A zm_send_fn, which needs no `user`. */
ptrdiff_t contestant_send(void *user, const char *bytes, size_t size);
