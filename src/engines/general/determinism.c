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

/* ZM_NO if the position is to be passed over. */
static zm_status digest_moves(Rules *rules, Position position, uint64_t *out) {
    Listing listing = {.list = {.context = rules->context, .drain = take_in, .user = &listing}};
    Result result;
    zm_status status = rules_expand(rules, position, &listing.list, &result);
    if (status == ZM_BAD_INPUT || (status == ZM_OK && !take_in(&listing)))
        status = ZM_NO;
    *out = listing.digest + result;
    move_list_free(&listing.list);
    return status;
}

zm_status steady_check(Rules *rules, Position position) {
    uint64_t first, second;
    zm_status status = digest_moves(rules, position, &first);
    if (status == ZM_OK)
        status = digest_moves(rules, position, &second);
    if (status != ZM_OK || first == second)
        return status == ZM_NO ? ZM_OK : status;
    return fail_input(rules->context,
                      "%s: the rules give %s other moves when asked again: keep all that changes "
                      "in the position, and read turn, with partisan set, for whose move it is",
                      rules->path, position_text(rules, position).text);
}
