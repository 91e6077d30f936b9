/* Checks the listed results of a rules file's positions against the rules.
 *
 * Nim values and scores are true by induction on the order of the lines. For wins, draws and
 * losses, let a player always take the option that bears out a position's result. No move of
 * either side then makes the listed result worse for that player. So play ends with that result or
 * a better one, or goes on for ever at one result. Where endless play would be worse than that,
 * each move goes to an earlier line, which cannot last.
 *
 * A position's key is the turn in one byte, then each part's size and bytes, in sorted order. */
#include "ledger.h"
#include "replay.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

__extension__ typedef __int128 Sum;

typedef enum Measure { MEASURE_NIM, MEASURE_SCORE, MEASURE_WINNER } Measure;

typedef struct Parts {
    Token *items;
    size_t count;
} Parts;

typedef struct Results {
    Replay *replay;
    Checker *checker;
    Measure measure;
    Ledger listed; /* a win, a draw and a loss have the values 1, 0 and -1 */
    size_t *lines;
    Parts position, option;
    char *key, *string;
    bool *seen;
} Results;

static void add_part(Results *results, Parts *parts, Token part) {
    parts->items = enlarge(results->checker, parts->items, parts->count + 1, sizeof part);
    parts->items[parts->count++] = part;
}

static void add_parts_of(Results *results, const ListedMove *move) {
    for (size_t i = 0; i < move->part_count; i++)
        add_part(results, &results->option, replay_part(results->replay, move->first_part + i));
}

static int compare_parts(const void *left, const void *right) {
    const Token *a = left, *b = right;
    return a->size != b->size ? (a->size > b->size ? 1 : -1) : memcmp(a->text, b->text, a->size);
}

/* Makes the key of the parts in `option`, empties that, and returns the key's size. */
static size_t make_key(Results *results, int turn) {
    Parts *parts = &results->option;
    if (parts->count > 1)
        qsort(parts->items, parts->count, sizeof(Token), compare_parts);
    size_t size = 1;
    results->key[0] = (char)(results->replay->partisan ? turn : 1);
    for (const Token *part = parts->items; part < parts->items + parts->count; part++) {
        results->key = enlarge(results->checker, results->key, size + sizeof size + part->size, 1);
        memcpy(results->key + size, &part->size, sizeof size);
        memcpy(results->key + size + sizeof size, part->text, part->size);
        size += sizeof size + part->size;
    }
    parts->count = 0;
    return size;
}

static size_t find_option(Results *results, int turn) {
    size_t size = make_key(results, turn);
    return ledger_find(results->checker, &results->listed, results->key, size);
}

/* Puts a listed position's parts in `position`, and returns its turn. */
static int recall(Results *results, size_t index) {
    const char *key = ledger_key(&results->listed, index);
    results->checker->line = results->lines[index];
    results->position.count = 0;
    for (size_t at = 1, size; at < results->listed.entries[index].size; at += sizeof size + size) {
        memcpy(&size, key + at, sizeof size);
        add_part(results, &results->position, (Token){key + at + sizeof size, size});
    }
    return key[0];
}

static int64_t read_result(Results *results) {
    Checker *checker = results->checker;
    if (results->measure != MEASURE_WINNER)
        return scan_number(checker, results->measure == MEASURE_NIM ? 0 : INT64_MIN, INT64_MAX,
                           "the result");
    if (scan_accept(checker, "W"))
        return 1;
    if (scan_accept(checker, "L"))
        return -1;
    if (!scan_accept(checker, "D"))
        reject(checker, "the result should be W, L or D");
    return 0;
}

static void read_position(Results *results) {
    Checker *checker = results->checker;
    Replay *replay = results->replay;
    int64_t value = read_result(results);
    int turn = replay->partisan ? (int)scan_number(checker, 1, 2, "the player to move") : 1;
    replay_clear(replay);
    replay_to(replay);
    while (scan_more(checker)) {
        if (*checker->at == '"')
            replay_string(replay, scan_string(checker, &results->string));
        else if (results->measure != MEASURE_NIM && scan_accept(checker, "+"))
            replay_plus(replay);
        else
            replay_integer(replay, scan_number(checker, INT64_MIN, INT64_MAX, "an item"));
    }
    add_parts_of(results, replay->sheet.moves);
    size_t size = make_key(results, turn);
    size_t index = ledger_add(checker, &results->listed, results->key, size, value);
    results->lines = enlarge(checker, results->lines, index + 1, sizeof(size_t));
    results->lines[index] = checker->line;
}

/* What an ending is worth to the player to move. */
static int worth(Ending ending, int turn) {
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

/* Lists the moves of one part of `position`, or says how it has ended. Adds to `*answers`. */
static Ending ask(Results *results, size_t part, int turn, uint64_t *answers) {
    Replay *replay = results->replay;
    replay_clear(replay);
    Ending ending = replay->play(replay, results->position.items[part], turn);
    if (ending >= ENDING_ONE_WINS && !replay->partisan)
        reject(results->checker, "the rules name a winner, and are not partisan");
    if (ending != ENDING_NONE && replay->sheet.count > 0)
        reject(results->checker, "the rules list a move where the game is over");
    *answers = 31 * *answers + ending + digest(replay);
    return ending;
}

/* The xor of a move's parts, each of which must be among the first `earlier` positions. */
static int64_t nim_sum(Results *results, const ListedMove *move, size_t earlier) {
    int64_t sum = 0;
    for (size_t i = 0; i < move->part_count; i++) {
        add_part(results, &results->option, replay_part(results->replay, move->first_part + i));
        size_t found = find_option(results, 1);
        if (found >= earlier)
            reject(results->checker, "a part that this leads to is not listed%s",
                   found == UNLISTED ? "" : " earlier");
        sum ^= results->listed.entries[found].value;
    }
    return sum;
}

static void check_nim_value(Results *results, size_t index, uint64_t *answers) {
    const MoveSheet *sheet = &results->replay->sheet;
    Ending ending = ask(results, 0, recall(results, index), answers);
    if (ending != ENDING_NONE && ending != ENDING_LOSS)
        reject(results->checker, "nim values need normal play, and this ends otherwise");
    results->seen = enlarge(results->checker, results->seen, sheet->count + 1, sizeof(bool));
    memset(results->seen, 0, sheet->count + 1);
    for (const ListedMove *move = sheet->moves; move < sheet->moves + sheet->count; move++) {
        if (move->again)
            reject(results->checker, "nim values do not apply where a move calls 'again'");
        uint64_t sum = (uint64_t)nim_sum(results, move, index);
        if (sum < sheet->count)
            results->seen[sum] = true;
    }
    int64_t mex = 0;
    while (results->seen[mex])
        mex++;
    if (mex != results->listed.entries[index].value)
        reject(results->checker, "the options give this the nim value %" PRId64, mex);
}

/* Rejects an option that refutes the position's result. Returns whether it bears the result out. */
static bool weigh_option(Results *results, size_t index, int turn, const ListedMove *move) {
    bool scored = results->measure == MEASURE_SCORE;
    int64_t value = results->listed.entries[index].value;
    size_t found = find_option(results, move->again ? turn : 3 - turn);
    if (found == UNLISTED && !scored && value == 1)
        return false;
    if (found == UNLISTED)
        reject(results->checker, "one of the position's options is not listed");

    Sum option = move->gain + (Sum)results->listed.entries[found].value * (move->again ? 1 : -1);
    int endless = worth(results->replay->endless, turn);
    if (option > value)
        reject(results->checker, "the mover does better by going to line %zu",
               results->lines[found]);
    if (found >= index && (scored || (option == value && endless > value)))
        reject(results->checker, "the option in line %zu is not earlier, so play may never end",
               results->lines[found]);
    return option == value && (found < index || endless >= value);
}

static void check_result(Results *results, size_t index, uint64_t *answers) {
    const Replay *replay = results->replay;
    int turn = recall(results, index), final = worth(replay->stuck, turn);
    bool has_move = false, borne_out = false;
    for (size_t part = 0; part < results->position.count; part++) {
        Ending ending = ask(results, part, turn, answers);
        if (ending != ENDING_NONE && results->position.count == 1)
            final = worth(ending, turn);
        else if (ending != ENDING_NONE && worth(ending, turn) != final && !replay->scored)
            reject(results->checker, "in a sum, 'over' must give the same result as 'stuck'");
        for (size_t i = 0; i < replay->sheet.count; i++) {
            for (size_t other = 0; other < results->position.count; other++)
                if (other != part)
                    add_part(results, &results->option, results->position.items[other]);
            add_parts_of(results, &replay->sheet.moves[i]);
            borne_out |= weigh_option(results, index, turn, &replay->sheet.moves[i]);
            has_move = true;
        }
    }
    if (has_move && !borne_out)
        reject(results->checker, "no option is shown to give this result, or none that is earlier");
    if (!has_move && results->listed.entries[index].value != (replay->scored ? 0 : final))
        reject(results->checker, "the game ends here with another result");
}

static uint64_t ask_start(Replay *replay) {
    replay->checker->line = 0;
    replay_clear(replay);
    replay->starting = true;
    replay->start(replay);
    replay->starting = false;
    if (replay->sheet.count == 0 || replay->sheet.moves->gain || replay->sheet.moves->again)
        reject(replay->checker, "'start' must give a position, and nothing else");
    return digest(replay);
}

/* The result of the start position, which is on the sheet. */
static int64_t start_result(Results *results) {
    if (results->measure == MEASURE_NIM)
        return nim_sum(results, results->replay->sheet.moves, results->listed.count);
    add_parts_of(results, results->replay->sheet.moves);
    size_t found = find_option(results, 1);
    if (found == UNLISTED)
        reject(results->checker, "the start position is not listed");
    return results->listed.entries[found].value;
}

static int64_t read_claim(Results *results) {
    static const char *const outcomes[] = {"the second player wins", "the game is a draw",
                                           "the first player wins"};
    Checker *checker = results->checker;
    const Replay *replay = results->replay;
    int64_t claim;
    if (replay->scored) {
        results->measure = MEASURE_SCORE;
        scan_line(checker, "score");
        claim = read_result(results);
        declare(checker, ", the score is %" PRId64 ", so %s.", claim,
                outcomes[1 + (claim > 0) - (claim < 0)]);
    } else if (scan_optional_line(checker, "nim")) {
        if (replay->partisan || replay->stuck != ENDING_LOSS)
            reject(checker, "nim values need impartial, normal play");
        results->measure = MEASURE_NIM;
        claim = read_result(results);
        declare(checker, ", the nim value is %" PRId64 ", so %s.", claim, outcomes[claim ? 2 : 0]);
    } else {
        results->measure = MEASURE_WINNER;
        scan_line(checker, "winner");
        claim = scan_accept(checker, "first") ? 1 : scan_accept(checker, "second") ? -1 : 0;
        if (claim == 0 && !scan_accept(checker, "draw"))
            reject(checker, "the winner should be 'first', 'second' or 'draw'");
        declare(checker, ", %s.", outcomes[1 + claim]);
    }
    return claim;
}

/* Asks everything again, in the opposite order. */
static void check_steadiness(Results *results, const uint64_t *answers, uint64_t start) {
    static const char fault[] = "the rules answer differently on two calls, so they prove nothing";
    for (size_t index = results->listed.count; index-- > 0;) {
        uint64_t again = 0;
        int turn = recall(results, index);
        for (size_t part = 0; part < results->position.count; part++)
            ask(results, part, turn, &again);
        if (again != answers[index])
            reject(results->checker, fault);
    }
    if (ask_start(results->replay) != start)
        reject(results->checker, fault);
}

void verify_results(Replay *replay) {
    Checker *checker = replay->checker;
    Results results = {replay, checker, .key = allocate(checker, 1, 1)};
    int64_t claim = read_claim(&results);
    while (scan_next_line(checker))
        read_position(&results);

    uint64_t start = ask_start(replay);
    if (start_result(&results) != claim)
        reject(checker, "the start position is listed with another result than is claimed");
    uint64_t *answers = allocate(checker, results.listed.count, sizeof *answers);
    for (size_t index = 0; index < results.listed.count; index++)
        (results.measure == MEASURE_NIM ? check_nim_value : check_result)(&results, index,
                                                                          &answers[index]);
    check_steadiness(&results, answers, start);
}
