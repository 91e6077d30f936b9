#include "engines/general/determinism.h"

#include <xxhash.h>

enum { MOST_WORDS = 512 };

typedef struct Listing {
    MoveList list;
    uint64_t digest;
    size_t words;
} Listing;

static bool take_in(void *user) {
    Listing *listing = user;
    const MoveList *list = &listing->list;
    for (const int64_t *record = list->records; record < list->next; record = record_after(record))
        listing->digest += XXH3_64bits(record, (1 + (size_t)record_count(record)) * sizeof *record);
    listing->words += move_list_size(list);
    return listing->words < MOST_WORDS;
}

/* Clears `*comparable` if the position is to be passed over. */
static zm_status digest_moves(Rules *rules, Position position, uint64_t *out, bool *comparable) {
    Listing listing = {.list = {.context = rules->context, .drain = take_in, .user = &listing}};
    Result result;
    zm_status status = rules_expand(rules, position, &listing.list, &result);
    *comparable = status == ZM_OK && take_in(&listing);
    *out = listing.digest + result;
    move_list_free(&listing.list);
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
