/* Positions and results, as all of the rules engine sees them. */
#ifndef STORE_POSITION_H
#define STORE_POSITION_H

#include "base/memory.h"

#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A view of one part, or of a key. An item is an integer, or a symbol that stands for a string. */
typedef struct Position {
    const int64_t *items;
    uint32_t count;
    int turn; /* 0 or 1; always 0 in an impartial game */
} Position;

/* The first three are for the player to move. The numbers are those of zermelo_rules.h. */
typedef enum Result {
    RESULT_NONE,
    RESULT_LOSS,
    RESULT_WIN,
    RESULT_DRAW,
    RESULT_FIRST_WINS,
    RESULT_SECOND_WINS
} Result;

static inline Result result_for_mover(Result result, int turn) {
    if (result < RESULT_FIRST_WINS)
        return result;
    return (int)result - RESULT_FIRST_WINS == turn ? RESULT_WIN : RESULT_LOSS;
}

/* What a position's result means to the player who moved to it. */
static inline Result result_before(Result result, bool again) {
    return again || result == RESULT_DRAW ? result : (Result)(RESULT_WIN + RESULT_LOSS - result);
}

/* The greatest item, or 0. */
static inline int64_t position_largest(Position position) {
    int64_t largest = 0;
    for (uint32_t i = 0; i < position.count; i++)
        largest = position.items[i] > largest ? position.items[i] : largest;
    return largest;
}

/* A growing array of items. */
typedef struct Words {
    int64_t *at;
    size_t count, room;
} Words;

static inline zm_status words_reserve(Context *context, Words *words, size_t more) {
    if (words->room - words->count > more)
        return ZM_OK;
    return memory_grow(context, &words->at, &words->room, words->count + more + 1, sizeof(int64_t));
}

/* Positions are short, so a loop beats a call of memcpy. The empty asm keeps it a loop. */
static inline void items_copy(int64_t *to, const int64_t *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        __asm__("");
    }
}

/* The items must not be in `words`. */
static inline zm_status words_add(Context *context, Words *words, const int64_t *items,
                                  size_t count) {
    TRY(words_reserve(context, words, count));
    items_copy(words->at + words->count, items, count);
    words->count += count;
    return ZM_OK;
}

static inline zm_status words_push(Context *context, Words *words, int64_t item) {
    return words_add(context, words, &item, 1);
}

static inline void words_free(Context *context, Words *words) {
    memory_free(context, words->at);
    *words = (Words){0};
}

static inline Position words_position(const Words *words, int turn) {
    return (Position){words->at, (uint32_t)words->count, turn};
}

int items_compare(const void *left, const void *right);
void items_sort(int64_t *items, size_t count);

#endif
