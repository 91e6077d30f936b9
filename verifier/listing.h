/* The positions of a rules file that a certificate lists, and what the rules say about them.
 *
 * A position's key is the turn in one byte, then each part's size and bytes, in sorted order. */
#ifndef VERIFIER_LISTING_H
#define VERIFIER_LISTING_H

#include "ledger.h"
#include "replay.h"

__extension__ typedef __int128 Sum;

/* The first two are of single parts, whoever is to move. */
typedef enum Measure { MEASURE_NIM, MEASURE_VALUE, MEASURE_SCORE, MEASURE_WINNER } Measure;

typedef struct Parts {
    Token *items;
    size_t count;
} Parts;

typedef struct Mention {
    size_t line;
    uint64_t answer; /* a digest of what the rules said about the position, or 0 until they have */
    bool is_endless; /* it is listed as won or lost, in a scored game */
} Mention;

typedef struct Listing {
    Replay *replay;
    Checker *checker;
    Measure measure;
    Ledger listed; /* a win, a draw and a loss have the values 1, 0 and -1 */
    Mention *mentions;
    Parts position, option;
    char *key, *recalled, *string;
    bool *seen;
    size_t reach;  /* the options so far are all among this many positions, from the first */
    size_t closed; /* no move leads out of this many positions, from the first */
} Listing;

/* Each adds to the parts in `option`. The last reads the rest of a line, and returns the turn. */
void listing_add_part(Listing *listing, Token part);
void listing_add_move(Listing *listing, const ListedMove *move);
int listing_read(Listing *listing);

/* Each takes the position in `option`, empties that, and returns an index. The first may return
 * UNLISTED. The second rejects a position that is there already, and the third finds it. */
size_t listing_find(Listing *listing, int turn);
size_t listing_add(Listing *listing, int turn, int64_t value);
size_t listing_enter(Listing *listing, int turn);

/* The index of one of a move's parts, which must be among the first `earlier` positions. */
size_t listing_find_part(Listing *listing, const ListedMove *move, size_t part, size_t earlier);

/* Puts a listed position's parts in `position`, and returns its turn. */
int listing_recall(Listing *listing, size_t index);

/* Lists the moves of one part on the sheet, or says how it has ended. Adds to `*answer`. */
Ending listing_ask(Listing *listing, Token part, int turn, uint64_t *answer);

/* Keeps the answer about a position, and rejects one that differs from the last. */
void listing_keep_answer(Listing *listing, size_t index, uint64_t answer);

/* Is given a move of the player `turn`, and must take its position from `option`. Returns whether
 * the move bears out what is said of the position in which it is made. */
typedef bool Weigh(Listing *listing, const void *said, int turn, const ListedMove *move);

typedef struct Tally {
    size_t moves, borne_out;
    int final; /* the position's value, if it has no move */
} Tally;

/* Weighs each move of a listed position. */
Tally listing_weigh(Listing *listing, size_t index, Weigh *weigh, const void *said);

/* Puts the start position on the sheet, as one move, and returns a digest of it. */
uint64_t listing_ask_start(Replay *replay);

/* Asks everything again, in the opposite order. */
void listing_check_steadiness(Listing *listing, uint64_t start);

/* What an ending is worth to the player to move. */
int ending_worth(Ending ending, int turn);

/* Checks the lines after `bounds`, and that they pin the start position's value to `claim`. */
void verify_bounds(Listing *listing, int64_t claim);

#endif
