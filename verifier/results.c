/* Checks the listed results of a rules file's positions against the rules.
 *
 * Nim values are true by induction on the order of the lines. For other results, let a player
 * always take the option that bears out a position's result. No move of either side then makes the
 * listed result, with the points so far, worse for that player. So play ends with that result or a
 * better one, or goes on for ever at one result. Where endless play would be worse than that, each
 * move goes to an earlier line, which cannot last.
 *
 * With scores, a win by endless play counts as more than any score. While it would be the
 * opponent's, every move goes to an earlier line. If endless play scores no more, each move that
 * gains enters a run of lines that no move leaves, so the points stop changing. */
#include "listing.h"

#include <string.h>

#define ENDLESS_WIN ((Sum)1 << 100)

static bool is_endless(Sum value) { return value == ENDLESS_WIN || value == -ENDLESS_WIN; }

static Sum listed_value(const Listing *listing, size_t index) {
    return listing->listed.entries[index].value *
           (listing->mentions[index].is_endless ? ENDLESS_WIN : 1);
}

static Sum endless_value(const Listing *listing, int turn) {
    return ending_worth(listing->replay->endless, turn) *
           (listing->replay->scored ? ENDLESS_WIN : 1);
}

static bool may_win_endlessly(const Listing *listing) {
    return listing->checker->version >= 2 && is_endless(endless_value(listing, 1));
}

static int64_t read_result(Listing *listing) {
    Checker *checker = listing->checker;
    if (listing->measure != MEASURE_WINNER)
        return scan_number(checker, listing->measure == MEASURE_NIM ? 0 : INT64_MIN, INT64_MAX,
                           "the result");
    if (scan_accept(checker, "W"))
        return 1;
    if (scan_accept(checker, "L"))
        return -1;
    if (!scan_accept(checker, "D"))
        reject(checker, "the result should be W, L or D");
    return 0;
}

static void read_line(Listing *listing) {
    Checker *checker = listing->checker;
    int sign = 0;
    if (may_win_endlessly(listing))
        sign = scan_accept(checker, "W") ? 1 : scan_accept(checker, "L") ? -1 : 0;
    int64_t value = sign ? sign : read_result(listing);
    int turn = listing_read(listing);
    if (sign && sign * ENDLESS_WIN != endless_value(listing, turn))
        reject(checker, "endless play has the other result for this player");
    size_t index = listing_add(listing, turn, value);
    listing->mentions[index].is_endless = sign;
}

/* The xor of a move's parts, each of which must be among the first `earlier` positions. */
static int64_t nim_sum(Listing *listing, const ListedMove *move, size_t earlier) {
    int64_t sum = 0;
    for (size_t i = 0; i < move->part_count; i++) {
        size_t found = listing_find_part(listing, move, i, earlier);
        sum ^= listing->listed.entries[found].value;
    }
    return sum;
}

static void check_nim_value(Listing *listing, size_t index) {
    const MoveSheet *sheet = &listing->replay->sheet;
    int turn = listing_recall(listing, index);
    uint64_t answer = 0;
    Ending ending = listing_ask(listing, listing->position.items[0], turn, &answer);
    listing_keep_answer(listing, index, answer);
    if (ending != ENDING_NONE && ending != ENDING_LOSS)
        reject(listing->checker, "nim values need normal play, and this ends otherwise");
    listing->seen = enlarge(listing->checker, listing->seen, sheet->count + 1, sizeof(bool));
    memset(listing->seen, 0, sheet->count + 1);
    for (const ListedMove *move = sheet->moves; move < sheet->moves + sheet->count; move++) {
        if (move->again)
            reject(listing->checker, "nim values do not apply where a move calls 'again'");
        uint64_t sum = (uint64_t)nim_sum(listing, move, index);
        if (sum < sheet->count)
            listing->seen[sum] = true;
    }
    int64_t mex = 0;
    while (listing->seen[mex])
        mex++;
    if (mex != listing->listed.entries[index].value)
        reject(listing->checker, "the options give this the nim value %" PRId64, mex);
}

/* Rejects an option that refutes the position's result. Returns whether it bears the result out. */
static bool weigh_option(Listing *listing, const void *said, int turn, const ListedMove *move) {
    size_t index = *(const size_t *)said;
    bool scored = listing->measure == MEASURE_SCORE;
    Sum value = listed_value(listing, index);
    size_t found = listing_find(listing, move->again ? turn : 3 - turn);
    if (found == UNLISTED && !scored && value == 1)
        return false;
    if (found == UNLISTED)
        reject(listing->checker, "one of the position's options is not listed");

    Sum option = listed_value(listing, found) * (move->again ? 1 : -1);
    option += is_endless(option) ? 0 : move->gain;
    Sum endless = endless_value(listing, turn);
    if (option > value)
        reject(listing->checker, "the mover does better by going to line %zu",
               listing->mentions[found].line);
    if (found >= index && (scored ? listing->checker->version < 2 || endless > value
                                  : option == value && endless > value))
        reject(listing->checker, "the option in line %zu is not earlier, so play may never end",
               listing->mentions[found].line);
    if (move->gain && endless == 0 && found >= listing->closed)
        reject(listing->checker, "the move to line %zu gains, and may lie on a cycle",
               listing->mentions[found].line);
    listing->reach = found < listing->reach ? listing->reach : found + 1;
    return option == value && (found < index || endless >= value);
}

static void check_result(Listing *listing, size_t index) {
    Tally tally = listing_weigh(listing, index, weigh_option, &index);
    if (tally.moves && !tally.borne_out)
        reject(listing->checker, "no option is shown to give this result, or none that is earlier");
    if (!tally.moves && listed_value(listing, index) != tally.final)
        reject(listing->checker, "the game ends here with another result");
    if (listing->reach <= index + 1)
        listing->closed = index + 1;
}

/* The result of the start position, which is on the sheet. */
static Sum start_result(Listing *listing) {
    if (listing->measure == MEASURE_NIM)
        return nim_sum(listing, listing->replay->sheet.moves, listing->listed.count);
    listing_add_move(listing, listing->replay->sheet.moves);
    size_t found = listing_find(listing, listing->replay->first);
    if (found == UNLISTED)
        reject(listing->checker, "the start position is not listed");
    return listed_value(listing, found);
}

static Sum read_claim(Listing *listing) {
    static const char *const outcomes[] = {"the second player wins", "the game is a draw",
                                           "the first player wins"};
    Checker *checker = listing->checker;
    const Replay *replay = listing->replay;
    int64_t claim;
    if (replay->scored) {
        listing->measure = MEASURE_SCORE;
        if (may_win_endlessly(listing) && scan_optional_line(checker, "endless")) {
            Sum endless = endless_value(listing, replay->first);
            declare(checker, ", %s by endless play.", outcomes[endless > 0 ? 2 : 0]);
            return endless;
        }
        scan_line(checker, "score");
        claim = read_result(listing);
        declare(checker, ", the score is %" PRId64 ", so %s.", claim,
                outcomes[1 + (claim > 0) - (claim < 0)]);
    } else if (scan_optional_line(checker, "nim")) {
        if (replay->partisan || replay->stuck != ENDING_LOSS)
            reject(checker, "nim values need impartial, normal play");
        listing->measure = MEASURE_NIM;
        claim = read_result(listing);
        declare(checker, ", the nim value is %" PRId64 ", so %s.", claim, outcomes[claim ? 2 : 0]);
    } else {
        listing->measure = MEASURE_WINNER;
        scan_line(checker, "winner");
        claim = scan_accept(checker, "first") ? 1 : scan_accept(checker, "second") ? -1 : 0;
        if (claim == 0 && !scan_accept(checker, "draw"))
            reject(checker, "the winner should be 'first', 'second' or 'draw'");
        declare(checker, ", %s.", outcomes[1 + claim]);
    }
    return claim;
}

void verify_results(Replay *replay) {
    Checker *checker = replay->checker;
    Listing listing = {replay, checker, .key = allocate(checker, 1, 1)};
    Sum claim = read_claim(&listing);
    if (checker->version >= 2 && listing.measure != MEASURE_NIM && !is_endless(claim) &&
        scan_optional_line(checker, "bounds")) {
        verify_bounds(&listing, (int64_t)claim);
        return;
    }
    while (scan_next_line(checker))
        read_line(&listing);

    uint64_t start = listing_ask_start(replay);
    if (start_result(&listing) != claim)
        reject(checker, "the start position is listed with another result than is claimed");
    for (size_t index = 0; index < listing.listed.count; index++)
        (listing.measure == MEASURE_NIM ? check_nim_value : check_result)(&listing, index);
    listing_check_steadiness(&listing, start);
}
