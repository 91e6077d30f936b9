/* The rules that a certificate carries, ready to be asked for moves.
 *
 * A part of a position is a string of bytes, in which each item is 'i' and an int64_t, or 's', an
 * int64_t and so many bytes. Equal parts have equal bytes. */
#ifndef VERIFIER_REPLAY_H
#define VERIFIER_REPLAY_H

#include "scan.h"

enum { MOST_LETS = 64 };

/* The numbers are those of zermelo_rules.h. */
typedef enum Ending {
    ENDING_NONE,
    ENDING_LOSS,
    ENDING_WIN,
    ENDING_DRAW,
    ENDING_ONE_WINS,
    ENDING_TWO_WINS
} Ending;

typedef struct Datum {
    enum { DATUM_ABSENT, DATUM_NUMBER, DATUM_STRING, DATUM_LIST } kind;
    int64_t number;
    Token string;
    struct Datum *items;
    size_t count;
} Datum;

typedef struct Let {
    Token name;
    Datum value;
    bool used, is_graph;
} Let;

/* What `params` or `settings` declares. */
typedef struct Inputs {
    Let at[MOST_LETS];
    size_t count;
    size_t before_bar; /* if "|" parts them into two groups; or else 0 */
} Inputs;

typedef struct ListedMove {
    size_t first_part, part_count;
    int64_t gain;
    bool again;
} ListedMove;

/* Part i is the bytes from ends[i - 1], or 0, to ends[i]. */
typedef struct MoveSheet {
    ListedMove *moves;
    size_t *ends;
    char *bytes;
    size_t count, part_count, size;
} MoveSheet;

typedef struct Replay Replay;
struct Replay {
    Checker *checker;
    Token source;
    Let lets[MOST_LETS];
    size_t let_count;
    int first; /* the player who starts */
    MoveSheet sheet;
    bool only_over; /* then `play` lists no moves */
    bool starting;  /* then `to` and `plus` alike add a part to the one move */

    /* What loading the rules fills in. `start` lists the start position as one move. `play` returns
     * what `over` says, and if that is nothing, lists the moves. Each adds to an empty sheet. */
    bool partisan, scored;
    Ending stuck, endless;
    void (*start)(Replay *replay);
    Ending (*play)(Replay *replay, Token part, int turn);
    void *language;
    uint64_t blocks_made; /* by Lua */
};

extern const char graph_prelude[];

void replay_load_lua(Replay *replay);
void replay_load_c(Replay *replay, const char *folder);

/* Reads the rest of a `let` line. */
void replay_read_let(Replay *replay);

/* Adds a declaration such as "adj[][]", "s:text", "G:graph" or "|". */
void replay_declare(Replay *replay, Inputs *inputs, Token declaration);

/* Gives each input its value. Of two groups, one is given whole, and the other stays absent. A
 * graph is in both. Its value is two lists: of each vertex's neighbours, and of their labels. */
void replay_bind(Replay *replay, Inputs *inputs);

/* Each adds to the sheet. */
void replay_to(Replay *replay);
void replay_plus(Replay *replay);
void replay_integer(Replay *replay, int64_t number);
void replay_string(Replay *replay, Token string);
void replay_gain(Replay *replay, int64_t points);
void replay_again(Replay *replay);

static inline void replay_clear(Replay *replay) {
    replay->sheet.count = replay->sheet.part_count = replay->sheet.size = 0;
}

/* Lasts until the sheet changes. */
static inline Token replay_part(const Replay *replay, size_t index) {
    size_t start = index ? replay->sheet.ends[index - 1] : 0;
    return (Token){replay->sheet.bytes + start, replay->sheet.ends[index] - start};
}

/* Each checks the claim and the lines after it. The second starts after the word `forms`. */
void verify_results(Replay *replay);
void verify_value(Replay *replay);

#endif
