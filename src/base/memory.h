/* Memory, counted against the question's budget. Safe on any thread, each with its own context;
 * a block may be freed through any context of the same budget.
 *
 * A count has 64 bits even where size_t has 32, so pass a large one whole, and it will be refused.
 * Once a block is given, its count and its size in bytes are below SIZE_MAX / 2. */
#pragma once

#include "base/context.h"

/* Returns count * size zero bytes, aligned to 64. On failure it records why and returns NULL, and
 * the caller returns ZM_LIMIT. The pages of a large block cost nothing until they are touched. */
void *memory_new(Context *context, uint64_t count, size_t size);

/* As realloc, with the new bytes zero. A large block moves without being copied. On failure it
 * records why, returns NULL and leaves `block` as it was. */
void *memory_resize(Context *context, void *block, uint64_t count, size_t size);

void memory_free(Context *context, void *block);

/* Makes room for `needed` items in the array whose pointer is at `array`, doubling `*room`. */
zm_status memory_grow(Context *context, void *array, size_t *room, uint64_t needed, size_t size);

/* A copy of `length` bytes with a NUL after them, or NULL as memory_new. */
char *memory_copy_text(Context *context, const char *text, size_t length);

/* Refuses work that would need `bytes` more than are in use: "<what> needs 3.2 GiB of memory..." */
zm_status memory_require(Context *context, double bytes, const char *what);

/* What the budget has left. */
size_t memory_available(const Context *context);

/* Whether more than one part in `parts` of the budget is in use. */
static inline bool memory_exceeds_share(const Context *context, size_t parts) {
    return memory_available(context) < context->budget->memory_limit / parts * (parts - 1);
}

/* Count memory that another allocator holds, such as Lua's. */
zm_status memory_charge(Context *context, size_t bytes);
void memory_refund(Context *context, size_t bytes);

/* GMP ends the process when malloc fails, and its hooks belong to the host. So call this before GMP
 * works on numbers of up to `bits` bits, with no large allocation in between: it refuses unless
 * malloc can give what that work may need. */
zm_status memory_try_for_gmp(Context *context, double bits);

/* Of the largest number's size, with GMP's scratch space and the decimal text. */
enum { GMP_NUMBERS_HELD = 16 };

/* A size for people, such as "3.2 GiB": use as size_text(bytes).text within one expression. */
typedef struct SizeText {
    char text[32];
} SizeText;
SizeText size_text(double bytes);
