#include "engines/general/determinism.h"

#include <xxhash.h>

enum { MOST_WORDS = 512 };

typedef struct Digest {
    MoveList list;
    uint64_t sum; /* of the records' hashes, so that their order does not count */
    size_t words;
} Digest;

static bool add_batch(void *user) {
    Digest *digest = user;
    const MoveList *list = &digest->list;
    for (const int64_t *record = list->records; record < list->next; record = record_after(record))
        digest->sum += XXH3_64bits(record, (1 + (size_t)record_count(record)) * sizeof *record);
    digest->words += move_list_size(list);
    return digest->words < MOST_WORDS;
}

/* Clears `*comparable` if the position is to be passed over. */
static zm_status digest_moves(Rules *rules, Position position, uint64_t *out, bool *comparable) {
    Digest digest = {.list = {.context = rules->context, .drain = add_batch, .user = &digest}};
    Result result;
    zm_status status = rules_expand(rules, position, &digest.list, &result);
    *comparable = status == ZM_OK && add_batch(&digest);
    *out = digest.sum + result;
    move_list_free(&digest.list);
    return status == ZM_BAD_INPUT ? ZM_OK : status;
}

zm_status determinism_check(Rules *rules, Position position) {
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        bool comparable;
        TRY(digest_moves(rules, position, &digests[i], &comparable));
        if (!comparable)
            return ZM_OK;
    }
    if (digests[0] == digests[1])
        return ZM_OK;
    rules->has_hidden_state = true;
    return fail_in_rules(rules,
                         "the rules give %s other moves when asked again: keep all that changes "
                         "in the position, and read turn, with partisan set, for whose move it is",
                         position_text(rules, position).text);
}
