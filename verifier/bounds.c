/* Checks a proof by bounds on the values of a rules file's positions.
 *
 * A line ">= X" says that the player to move can force a value of at least X, and "<= X" that the
 * opponent can hold it to X. Each line is checked as it is read, against what is known by then. So
 * all are true by induction on their order, and none rests on how endless play is counted. */
#include "listing.h"

typedef struct Range {
    Sum least, most;
} Range;

typedef struct Bounds {
    Listing *listing;
    Range widest, *ranges; /* one for each position in the listing */
    size_t count;
    MoveSheet spare;
} Bounds;

typedef struct Bound {
    Bounds *all;
    bool is_lower;
    int64_t value;
} Bound;

/* Takes the position in `option`, and returns its index. */
static size_t enter(Bounds *bounds, int turn) {
    size_t index = listing_enter(bounds->listing, turn);
    if (index == bounds->count) {
        bounds->ranges =
            enlarge(bounds->listing->checker, bounds->ranges, ++bounds->count, sizeof(Range));
        bounds->ranges[index] = bounds->widest;
    }
    return index;
}

static bool suffices(const Bound *bound, const ListedMove *move, Range option) {
    Range worth = move->again ? option : (Range){-option.most, -option.least};
    return bound->is_lower ? move->gain + worth.least >= bound->value
                           : move->gain + worth.most <= bound->value;
}

/* What `over` says of a part's value. A part that has ended joins the listing, so that it is asked
 * about again at the end. The rules write on a spare sheet, since the other is being read. */
static Range range_by_over(Bounds *bounds, Token part, int turn) {
    Listing *listing = bounds->listing;
    Replay *replay = listing->replay;
    MoveSheet moves = replay->sheet;
    uint64_t answer = 0;
    replay->sheet = bounds->spare;
    replay->only_over = true;
    Ending ending = listing_ask(listing, part, turn, &answer);
    replay->only_over = false;
    bounds->spare = replay->sheet;
    replay->sheet = moves;
    if (ending == ENDING_NONE)
        return bounds->widest;
    listing_add_part(listing, part);
    listing_keep_answer(listing, enter(bounds, turn), answer);
    int value = replay->scored ? 0 : ending_worth(ending, turn);
    return (Range){value, value};
}

static bool weigh_move(Listing *listing, const void *said, int turn, const ListedMove *move) {
    const Bound *bound = said;
    Bounds *bounds = bound->all;
    int next = move->again || !listing->replay->partisan ? turn : 3 - turn;
    bool is_single = listing->option.count == 1;
    size_t found = listing_find(listing, next);
    if (suffices(bound, move, found == UNLISTED ? bounds->widest : bounds->ranges[found]))
        return true;
    Token part = replay_part(listing->replay, move->first_part);
    return is_single && suffices(bound, move, range_by_over(bounds, part, next));
}

static void check_line(Bounds *bounds) {
    Listing *listing = bounds->listing;
    Checker *checker = listing->checker;
    Bound bound = {bounds, .is_lower = scan_accept(checker, ">=")};
    if (!bound.is_lower && !scan_accept(checker, "<="))
        reject(checker, "expected a line that starts with '>=' or '<='");
    bound.value = scan_number(checker, INT64_MIN, INT64_MAX, "the bound");
    if (bound.value < bounds->widest.least || bound.value > bounds->widest.most)
        reject(checker, "without scores, a bound is -1, 0 or 1");
    size_t index = enter(bounds, listing_read(listing));

    Tally tally = listing_weigh(listing, index, weigh_move, &bound);
    if (!tally.moves && (bound.is_lower ? tally.final < bound.value : tally.final > bound.value))
        reject(checker, "the game ends here with the value %d", tally.final);
    if (tally.moves && bound.is_lower && !tally.borne_out)
        reject(checker, "earlier lines show no move to be worth at least %" PRId64, bound.value);
    if (!bound.is_lower && tally.borne_out < tally.moves)
        reject(checker, "earlier lines show only %zu of the %zu moves to be worth at most %" PRId64,
               tally.borne_out, tally.moves, bound.value);

    Range *range = &bounds->ranges[index];
    if (bound.is_lower && bound.value > range->least)
        range->least = bound.value;
    if (!bound.is_lower && bound.value < range->most)
        range->most = bound.value;
}

void verify_bounds(Listing *listing, int64_t claim) {
    Checker *checker = listing->checker;
    Replay *replay = listing->replay;
    Sum limit = replay->scored ? (Sum)1 << 100 : 1; /* no gain brings 2^100 within 64 bits */
    Bounds bounds = {listing, {-limit, limit}, .spare.bytes = allocate(checker, 1, 1)};
    bounds.ranges = allocate(checker, 1, sizeof(Range));
    size_t line = checker->line;
    uint64_t start = listing_ask_start(replay);
    checker->line = line;
    listing_add_move(listing, replay->sheet.moves);
    size_t index = enter(&bounds, replay->first);

    while (scan_next_line(checker))
        check_line(&bounds);
    checker->line = 0;
    if (bounds.ranges[index].least != claim || bounds.ranges[index].most != claim)
        reject(checker, "the bounds of the start position do not pin it to the claimed value");
    listing_check_steadiness(listing, start);
}
