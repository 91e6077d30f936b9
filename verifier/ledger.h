/* Distinct strings of bytes, each with a number, in the order in which they were added. Whole keys
 * are compared, so nothing rests on a hash. A ledger starts as zeros. */
#ifndef VERIFIER_LEDGER_H
#define VERIFIER_LEDGER_H

#include "checker.h"

#define UNLISTED SIZE_MAX

typedef struct LedgerEntry {
    size_t start, size; /* of its key, in `keys` */
    int64_t value;
} LedgerEntry;

typedef struct Ledger {
    LedgerEntry *entries;
    size_t count;
    char *keys;
    size_t keys_size;
    uint32_t *slots; /* an entry's index + 1, or 0 */
    size_t slot_count;
} Ledger;

/* ledger_find(), for a ledger that is not empty. */
size_t ledger_search(Checker *checker, const Ledger *ledger, const void *key, size_t size);

/* Returns the key's index, or UNLISTED. */
static inline size_t ledger_find(Checker *checker, const Ledger *ledger, const void *key,
                                 size_t size) {
    return ledger->entries ? ledger_search(checker, ledger, key, size) : UNLISTED;
}

/* Adds a key, and rejects one that is there already. Returns its index. */
size_t ledger_add(Checker *checker, Ledger *ledger, const void *key, size_t size, int64_t value);

/* Forgets the keys, and keeps the memory. */
void ledger_clear(Checker *checker, Ledger *ledger);

/* Lasts until the next addition. It is aligned for a type if all keys are arrays of that type. */
static inline const void *ledger_key(const Ledger *ledger, size_t index) {
    return ledger->keys + ledger->entries[index].start;
}

#endif
