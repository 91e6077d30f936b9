/* Locals that free themselves, so that TRY may return past them:
 *
 *     CLEANUP(text_free) Text words = text_new(context);
 *
 * The function is given the variable's address when its scope ends, after any value to return has
 * been computed. A longjmp skips it, so do not use this where Lua may raise an error. */
#pragma once

#define CLEANUP(function) __attribute__((cleanup(function)))
