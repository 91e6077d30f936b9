#include "listing.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char unsteady[] = "the rules answer differently on two calls, so they prove nothing";

static void append(Checker *checker, Parts *parts, Token part) {
    parts->items = enlarge(checker, parts->items, parts->count + 1, sizeof part);
    parts->items[parts->count++] = part;
}

void listing_add_part(Listing *listing, Token part) {
    append(listing->checker, &listing->option, part);
}

void listing_add_move(Listing *listing, const ListedMove *move) {
    for (size_t i = 0; i < move->part_count; i++)
        listing_add_part(listing, replay_part(listing->replay, move->first_part + i));
}

int listing_read(Listing *listing) {
    Checker *checker = listing->checker;
    Replay *replay = listing->replay;
    bool is_whole = listing->measure > MEASURE_VALUE;
    int turn =
        is_whole && replay->partisan ? (int)scan_number(checker, 1, 2, "the player to move") : 1;
    replay_clear(replay);
    replay_to(replay);
    while (scan_more(checker)) {
        if (*checker->at == '"')
            replay_string(replay, scan_string(checker, &listing->string));
        else if (is_whole && scan_accept(checker, "+"))
            replay_plus(replay);
        else
            replay_integer(replay, scan_number(checker, INT64_MIN, INT64_MAX, "an item"));
    }
    listing_add_move(listing, replay->sheet.moves);
    return turn;
}

static int compare_parts(const void *left, const void *right) {
    const Token *a = left, *b = right;
    return a->size != b->size ? (a->size > b->size ? 1 : -1) : memcmp(a->text, b->text, a->size);
}

/* Makes the key of the parts in `option`, empties that, and returns the key's size. */
static size_t make_key(Listing *listing, int turn) {
    Parts *parts = &listing->option;
    if (parts->count > 1)
        qsort(parts->items, parts->count, sizeof(Token), compare_parts);
    size_t size = 1;
    listing->key[0] = (char)(listing->replay->partisan ? turn : 1);
    for (const Token *part = parts->items; part < parts->items + parts->count; part++) {
        listing->key = enlarge(listing->checker, listing->key, size + sizeof size + part->size, 1);
        memcpy(listing->key + size, &part->size, sizeof size);
        memcpy(listing->key + size + sizeof size, part->text, part->size);
        size += sizeof size + part->size;
    }
    parts->count = 0;
    return size;
}

size_t listing_find(Listing *listing, int turn) {
    size_t size = make_key(listing, turn);
    return ledger_find(listing->checker, &listing->listed, listing->key, size);
}

size_t listing_find_part(Listing *listing, const ListedMove *move, size_t part, size_t earlier) {
    listing_add_part(listing, replay_part(listing->replay, move->first_part + part));
    size_t found = listing_find(listing, 1);
    if (found >= earlier)
        reject(listing->checker, "a part that this leads to is not listed%s",
               found == UNLISTED ? "" : " earlier");
    return found;
}

static size_t add_key(Listing *listing, size_t size, int64_t value) {
    Checker *checker = listing->checker;
    size_t index = ledger_add(checker, &listing->listed, listing->key, size, value);
    listing->mentions = enlarge(checker, listing->mentions, index + 1, sizeof(Mention));
    listing->mentions[index] = (Mention){.line = checker->line};
    return index;
}

size_t listing_add(Listing *listing, int turn, int64_t value) {
    return add_key(listing, make_key(listing, turn), value);
}

size_t listing_enter(Listing *listing, int turn) {
    size_t size = make_key(listing, turn);
    size_t index = ledger_find(listing->checker, &listing->listed, listing->key, size);
    if (index == UNLISTED)
        return add_key(listing, size, 0);
    listing->mentions[index].line = listing->checker->line;
    return index;
}

/* The parts lie in a copy of the key, since the ledger may move while they are in use. */
int listing_recall(Listing *listing, size_t index) {
    size_t end = listing->listed.entries[index].size;
    char *key = listing->recalled = enlarge(listing->checker, listing->recalled, end, 1);
    memcpy(key, ledger_key(&listing->listed, index), end);
    listing->checker->line = listing->mentions[index].line;
    listing->position.count = 0;
    for (size_t at = 1, size; at < end; at += sizeof size + size) {
        memcpy(&size, key + at, sizeof size);
        append(listing->checker, &listing->position, (Token){key + at + sizeof size, size});
    }
    return key[0];
}

int ending_worth(Ending ending, int turn) {
    if (ending == ENDING_DRAW)
        return 0;
    return ending == ENDING_WIN || ending == (turn == 1 ? ENDING_ONE_WINS : ENDING_TWO_WINS) ? 1
                                                                                             : -1;
}

/* A hash of the sheet that ignores the order of the moves. It serves only to expose rules that
 * change their answers. */
static uint64_t digest(const Replay *replay) {
    uint64_t total = 0;
    for (size_t i = 0; i < replay->sheet.count; i++) {
        const ListedMove *move = &replay->sheet.moves[i];
        uint64_t parts = 2 * (uint64_t)move->gain + move->again;
        for (size_t j = 0; j < move->part_count; j++) {
            Token part = replay_part(replay, move->first_part + j);
            parts += XXH3_64bits(part.text, part.size);
        }
        total += XXH3_64bits(&parts, sizeof parts);
    }
    return total;
}

Ending listing_ask(Listing *listing, Token part, int turn, uint64_t *answer) {
    Replay *replay = listing->replay;
    replay_clear(replay);
    Ending ending = replay->play(replay, part, turn);
    if (ending >= ENDING_ONE_WINS && !replay->partisan)
        reject(listing->checker, "the rules name a winner, and are not partisan");
    if (ending != ENDING_NONE && replay->sheet.count > 0)
        reject(listing->checker, "the rules list a move where the game is over");
    *answer = 31 * *answer + ending + digest(replay);
    return ending;
}

void listing_keep_answer(Listing *listing, size_t index, uint64_t answer) {
    uint64_t *kept = &listing->mentions[index].answer;
    answer += answer == 0;
    if (*kept && *kept != answer)
        reject(listing->checker, unsteady);
    *kept = answer;
}

Tally listing_weigh(Listing *listing, size_t index, Weigh *weigh, const void *said) {
    const Replay *replay = listing->replay;
    const Parts *position = &listing->position;
    int turn = listing_recall(listing, index);
    Tally tally = {.final = ending_worth(replay->stuck, turn)};
    uint64_t answer = 0;
    for (size_t part = 0; part < position->count; part++) {
        Ending ending = listing_ask(listing, position->items[part], turn, &answer);
        if (ending != ENDING_NONE && position->count == 1)
            tally.final = ending_worth(ending, turn);
        else if (ending != ENDING_NONE && ending_worth(ending, turn) != tally.final &&
                 !replay->scored)
            reject(listing->checker, "in a sum, 'over' must give the same result as 'stuck'");
        for (size_t i = 0; i < replay->sheet.count; i++, tally.moves++) {
            for (size_t other = 0; other < position->count; other++)
                if (other != part)
                    listing_add_part(listing, position->items[other]);
            listing_add_move(listing, &replay->sheet.moves[i]);
            tally.borne_out += weigh(listing, said, turn, &replay->sheet.moves[i]);
        }
    }
    listing_keep_answer(listing, index, answer);
    if (replay->scored)
        tally.final = 0;
    return tally;
}

uint64_t listing_ask_start(Replay *replay) {
    replay->checker->line = 0;
    replay_clear(replay);
    replay->starting = true;
    replay->start(replay);
    replay->starting = false;
    if (replay->sheet.count == 0 || replay->sheet.moves->gain || replay->sheet.moves->again)
        reject(replay->checker, "'start' must give a position, and nothing else");
    return digest(replay);
}

void listing_check_steadiness(Listing *listing, uint64_t start) {
    for (size_t index = listing->listed.count; index-- > 0;) {
        uint64_t answer = 0;
        int turn = listing_recall(listing, index);
        for (size_t part = 0; part < listing->position.count; part++)
            listing_ask(listing, listing->position.items[part], turn, &answer);
        if (listing->measure == MEASURE_VALUE && listing->replay->partisan)
            listing_ask(listing, listing->position.items[0], 2, &answer);
        listing_keep_answer(listing, index, answer);
    }
    if (listing_ask_start(listing->replay) != start)
        reject(listing->checker, unsteady);
}
