/* The rules of a game played on heaps: an octal code, a subtraction set, or Grundy's game. */
#pragma once

#include "base/context.h"
#include "base/text.h"

enum {
    HEAP_MAX_DIGITS = 64,    /* after the point of an octal code */
    HEAP_MAX_STEPS = 1 << 20 /* in a subtraction set */
};

/* The bits of an octal digit: how many non-empty heaps a move may leave. */
enum { HEAP_LEAVES_NONE = 1, HEAP_LEAVES_ONE = 2, HEAP_LEAVES_TWO = 4 };

typedef enum HeapKind { HEAP_OCTAL, HEAP_SUBTRACTION, HEAP_GRUNDY } HeapKind;

/* A digit that is not zero. A step of a subtraction set has the digit 3. */
typedef struct HeapTake {
    uint64_t tokens;
    unsigned digit;
} HeapTake;

typedef struct HeapRules {
    HeapKind kind;
    char *name;      /* one spelling for each game: "0.07", "subtract:1,3..9", "grundy" */
    HeapTake *takes; /* by rising `tokens`; Grundy's game has {0, HEAP_LEAVES_TWO} */
    size_t take_count;
    uint64_t most_taken; /* Guy and Smith's t */
    bool splits;         /* some move leaves two heaps */
    bool unequal;        /* the two must differ in size, as in Grundy's game */
} HeapRules;

/* Whether the word is meant as a heap game, even a misspelt one: "0.9" is, "2048.lua" is not. */
bool heap_rules_claim(const char *word);

/* Reads "0.07", ".07", "·07", "0.070", "4.7", "grundy", "subtract:1,3,4" or "subtract:1..9,20".
 * On failure `out` holds nothing to free. */
zm_status heap_rules_parse(Context *context, const char *word, HeapRules *out);

/* Adds the name with every step listed and no ranges, as checkpoints have it. */
void heap_rules_spell_out(const HeapRules *rules, Text *out);

void heap_rules_free(Context *context, HeapRules *rules);

/* The splits of `rest` tokens are (left, rest - left) for each left from 1 to this. */
static inline uint64_t heap_last_left_part(const HeapRules *rules, uint64_t rest) {
    return rest ? (rest - rules->unequal) / 2 : 0;
}
