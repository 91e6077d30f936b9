#include "ledger.h"

#include <string.h>
#include <xxhash.h>

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *slot_of(Checker *checker, const Ledger *ledger, const void *key, size_t size) {
    for (uint64_t probe = XXH3_64bits(key, size);; probe++) {
        uint32_t *slot = &ledger->slots[probe & (ledger->slot_count - 1)];
        spend(checker, 1 + size);
        if (!*slot || (ledger->entries[*slot - 1].size == size &&
                       memcmp(ledger_key(ledger, *slot - 1), key, size) == 0))
            return slot;
    }
}

size_t ledger_search(Checker *checker, const Ledger *ledger, const void *key, size_t size) {
    uint32_t slot = *slot_of(checker, ledger, key, size);
    return slot ? slot - 1 : UNLISTED;
}

static void double_slots(Checker *checker, Ledger *ledger) {
    if (ledger->count > INT32_MAX)
        abandon(checker, FINDING_GAVE_UP, "the certificate lists more than 2^31 positions");
    ledger->slot_count = ledger->slot_count ? 2 * ledger->slot_count : 64;
    ledger->slots = enlarge(checker, ledger->slots, ledger->slot_count, sizeof(uint32_t));
    memset(ledger->slots, 0, ledger->slot_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < ledger->count; i++)
        *slot_of(checker, ledger, ledger_key(ledger, i), ledger->entries[i].size) = i + 1;
}

void ledger_clear(Checker *checker, Ledger *ledger) {
    ledger->count = ledger->keys_size = ledger->slot_count = 0;
    double_slots(checker, ledger);
}

size_t ledger_add(Checker *checker, Ledger *ledger, const void *key, size_t size, int64_t value) {
    if (2 * ledger->count >= ledger->slot_count)
        double_slots(checker, ledger);
    uint32_t *slot = slot_of(checker, ledger, key, size);
    if (*slot)
        reject(checker, "this is listed twice");
    ledger->keys = enlarge(checker, ledger->keys, ledger->keys_size + size, 1);
    memcpy(ledger->keys + ledger->keys_size, key, size);
    ledger->entries = enlarge(checker, ledger->entries, ledger->count + 1, sizeof(LedgerEntry));
    ledger->entries[ledger->count] = (LedgerEntry){ledger->keys_size, size, value};
    ledger->keys_size += size;
    *slot = (uint32_t)++ledger->count;
    return ledger->count - 1;
}
