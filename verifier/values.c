/* Checks that the start position of a rules file equals a stated game, with player 1 as Left.
 *
 * A line says that a position, or a sum of two games, equals some game. Its options are looked up
 * in earlier lines, and the game that has their values as its options must equal the stated one.
 * Putting an equal game in place of an option, or of a part of a sum, changes no value. So all the
 * lines are true by induction on their order, which also shows that play ends. Nothing needs a form
 * to be canonical.
 *
 * Three theorems shorten sums. Numbers add as numbers, and nimbers by xor. If x is a number and G
 * equals none, then G + x = {GL + x | GR + x}, and order.c sees to it that no form equals one. */
#include "listing.h"
#include "order.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_VALUE = 2000 }; /* in the statement */

typedef struct Proof {
    Listing listing;
    Checker *checker;
    Order order;
    Ledger sums;              /* of pairs, the lesser first */
    Short *totals, *values;   /* of each sum, and of each position */
    Short *terms;             /* the forms among a move's parts */
    const char **definitions; /* where each form's options start, in the certificate */
    size_t spelled;
    char spelling[LONGEST_VALUE];
} Proof;

static Short read_digits(Checker *checker) {
    Short number = (Short)(*checker->at - '0');
    if (number < 0 || number > 9)
        reject(checker, "expected a value, such as 3, -5/4, *, *2 or #7");
    while (*++checker->at >= '0' && *checker->at <= '9')
        if (number <= BOUND / 10)
            number = 10 * number + (*checker->at - '0');
        else
            reject(checker, "the number has too many digits");
    return number;
}

static Short read_number(Checker *checker) {
    int sign = *checker->at == '-' ? -1 : 1;
    checker->at += sign < 0;
    Short numerator = read_digits(checker), denominator = 1;
    if (*checker->at == '/') {
        checker->at++;
        denominator = read_digits(checker);
    }
    if (denominator == 0 || ONE % denominator || numerator / denominator >= BOUND / ONE)
        reject(checker, "a number is below 2^61, and its denominator divides 2^64");
    return sign * numerator * (ONE / denominator);
}

static Short read_game(Proof *proof) {
    Checker *checker = proof->checker;
    if (scan_accept(checker, "*"))
        return NIMBERS + 1;
    char mark = *checker->at;
    checker->at += mark == '*' || mark == '#';
    Short game = mark == '*'   ? NIMBERS + scan_digits(checker, 1, INT32_MAX, "the nimber")
                 : mark == '#' ? FORMS + scan_digits(checker, 1, INT64_MAX, "the form")
                               : read_number(checker);
    scan_end_word(checker, "the value");
    if (game > FORMS + proof->order.count)
        reject(checker, "no earlier line defines the form #%" PRId64, (int64_t)(game - FORMS));
    return game;
}

static void expect(Checker *checker, const char *word) {
    if (!scan_accept(checker, word))
        reject(checker, "expected '%s'", word);
}

static void read_form(Proof *proof) {
    Checker *checker = proof->checker;
    size_t number = proof->order.count + 1;
    char name[24];
    snprintf(name, sizeof name, "#%zu", number);
    expect(checker, name);
    expect(checker, "=");
    proof->definitions = enlarge(checker, proof->definitions, number + 1, sizeof(char *));
    proof->definitions[number] = checker->at;
    while (!scan_accept(checker, "|"))
        trial_add(&proof->order, LEFT, read_game(proof));
    while (scan_more(checker))
        trial_add(&proof->order, RIGHT, read_game(proof));
    trial_keep(&proof->order);
}

static bool needs_line(Short a, Short b) {
    return a && b && (kind_of(a) != kind_of(b) || kind_of(a) == KIND_FORM);
}

static Short add(Proof *proof, Short a, Short b) {
    if (needs_line(a, b)) {
        Short pair[] = {a < b ? a : b, a < b ? b : a};
        size_t found = ledger_find(proof->checker, &proof->sums, pair, sizeof pair);
        if (found == UNLISTED)
            reject(proof->checker, "a sum that this needs is not listed earlier");
        return proof->totals[found];
    }
    if (!a || !b)
        return a + b;
    if (kind_of(a) == KIND_NIMBER)
        return a == b ? 0 : NIMBERS + (a ^ b);
    if (a + b >= BOUND || a + b <= -BOUND)
        reject(proof->checker, "a sum of numbers reaches 2^61");
    return a + b;
}

static void check_sum(Proof *proof) {
    Checker *checker = proof->checker;
    Order *order = &proof->order;
    Short a = read_game(proof);
    expect(checker, "+");
    Short b = read_game(proof);
    expect(checker, "=");
    Short total = read_game(proof), pair[] = {a < b ? a : b, a < b ? b : a};
    if (!needs_line(a, b))
        reject(checker, "a sum with 0, of two numbers or of two nimbers has no line");
    for (int side = LEFT; side <= RIGHT; side++)
        for (int term = kind_of(pair[0]) == KIND_NUMBER; term < 2; term++)
            for (size_t i = 0; i < order_option_count(order, pair[term], side); i++)
                trial_add(order, side,
                          add(proof, order_option(order, pair[term], side, i), pair[!term]));
    if (!trial_equals(order, total))
        reject(checker, "the options give this sum another value");
    size_t index = ledger_add(checker, &proof->sums, pair, sizeof pair, 0);
    proof->totals = enlarge(checker, proof->totals, index + 1, sizeof total);
    proof->totals[index] = total;
}

static int compare_terms(const void *left, const void *right) {
    Short a = *(const Short *)left, b = *(const Short *)right;
    return (a > b) - (a < b);
}

/* Adds a move's parts, each of which must be among the first `earlier` positions. */
static Short add_parts(Proof *proof, const ListedMove *move, size_t earlier) {
    Short sums[] = {[KIND_NUMBER] = 0, [KIND_NIMBER] = 0, [KIND_FORM] = 0};
    size_t count = 0;
    proof->terms = enlarge(proof->checker, proof->terms, move->part_count, sizeof(Short));
    for (size_t i = 0; i < move->part_count; i++) {
        Short value = proof->values[listing_find_part(&proof->listing, move, i, earlier)];
        if (kind_of(value) == KIND_FORM)
            proof->terms[count++] = value;
        else
            sums[kind_of(value)] = add(proof, sums[kind_of(value)], value);
    }
    qsort(proof->terms, count, sizeof(Short), compare_terms);
    for (size_t i = 0; i < count; i++)
        sums[KIND_FORM] = add(proof, sums[KIND_FORM], proof->terms[i]);
    return add(proof, add(proof, sums[KIND_FORM], sums[KIND_NIMBER]), sums[KIND_NUMBER]);
}

static void check_position(Proof *proof) {
    Checker *checker = proof->checker;
    Listing *listing = &proof->listing;
    const MoveSheet *sheet = &listing->replay->sheet;
    Short value = read_game(proof);
    size_t index = listing_add(listing, listing_read(listing), 0);
    uint64_t answer = 0;
    listing_recall(listing, index);
    for (int side = LEFT; side <= RIGHT; side++) {
        if (side == LEFT || listing->replay->partisan) {
            Ending ending = listing_ask(listing, listing->position.items[0], side + 1, &answer);
            if (ending != ENDING_NONE && ending_worth(ending, side + 1) != -1)
                reject(checker, "values need normal play, and this ends otherwise");
        }
        for (size_t i = 0; i < sheet->count; i++) {
            if (sheet->moves[i].again)
                reject(checker, "values do not apply where a move calls 'again'");
            trial_add(&proof->order, side, add_parts(proof, &sheet->moves[i], index));
        }
    }
    listing_keep_answer(listing, index, answer);
    if (!trial_equals(&proof->order, value))
        reject(checker, "the options give this position another value");
    proof->values = enlarge(checker, proof->values, index + 1, sizeof value);
    proof->values[index] = value;
}

/* Returns whether it fits. */
static bool put(Proof *proof, const char *text, size_t size) {
    if (size > LONGEST_VALUE - proof->spelled)
        return false;
    memcpy(proof->spelling + proof->spelled, text, size);
    proof->spelled += size;
    return true;
}

/* Takes a value that has been read once before, and copies it with its forms in braces. */
static bool spell(Proof *proof) {
    Checker *checker = proof->checker;
    scan_more(checker);
    const char *start = checker->at;
    Short game = read_game(proof);
    const char *end = checker->at, *separator = "";
    if (kind_of(game) != KIND_FORM)
        return put(proof, start, (size_t)(end - start));
    bool fits = put(proof, "{", 1);
    for (checker->at = proof->definitions[game - FORMS]; fits && scan_more(checker);) {
        bool is_bar = scan_accept(checker, "|");
        fits =
            is_bar ? put(proof, "|", 1) : put(proof, separator, strlen(separator)) && spell(proof);
        separator = is_bar ? "" : ",";
    }
    checker->at = end;
    return fits && put(proof, "}", 1);
}

static Short read_claim(Proof *proof) {
    Checker *checker = proof->checker;
    size_t first_line = checker->line + 1;
    while (scan_optional_line(checker, "form"))
        read_form(proof);
    scan_line(checker, "value");
    const char *start = checker->at;
    Short claim = read_game(proof);
    checker->at = start;
    if (spell(proof))
        declare(checker, ", the value is %.*s", (int)proof->spelled, proof->spelling);
    else
        declare(checker, ", the value is the one that lines %zu to %zu define", first_line,
                checker->line);
    bool wins[] = {!order_at_most(&proof->order, claim, 0),
                   !order_at_most(&proof->order, 0, claim)};
    declare(checker, ", with player 1 as Left, so the outcome is %c and the %s player wins.",
            "PLRN"[wins[LEFT] + 2 * wins[RIGHT]],
            wins[proof->listing.replay->first - 1] ? "first" : "second");
    return claim;
}

void verify_value(Replay *replay) {
    Checker *checker = replay->checker;
    if (replay->scored || replay->stuck != ENDING_LOSS)
        reject(checker, "values need normal play, without scores");
    Proof proof = {.listing = {replay, checker, MEASURE_VALUE, .key = allocate(checker, 1, 1)},
                   .checker = checker,
                   .order = order_new(checker),
                   .definitions = allocate(checker, 1, sizeof(char *))};
    Short claim = read_claim(&proof);
    size_t line = checker->line;
    uint64_t start = listing_ask_start(replay);
    for (checker->line = line; scan_next_line(checker);)
        if (scan_accept(checker, "form"))
            read_form(&proof);
        else if (scan_accept(checker, "sum"))
            check_sum(&proof);
        else
            check_position(&proof);

    listing_check_steadiness(&proof.listing, start); /* leaves the start on the sheet */
    checker->line = line;
    Short value = add_parts(&proof, replay->sheet.moves, proof.listing.listed.count);
    if (!order_at_most(&proof.order, value, claim) || !order_at_most(&proof.order, claim, value))
        reject(checker, "the start position has another value than is claimed");
}
