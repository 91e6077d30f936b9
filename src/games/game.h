/* The one interface through which every verb sees every game. */
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "base/value.h"
#include "games/answer.h"
#include "games/match.h"
#include "graph/graph.h"
#include "os/safe_file.h"

enum { MAX_PARAMETERS = 32, MAX_FIGURES = 16 };

typedef enum Shape {
    SHAPE_INTEGER,
    SHAPE_TEXT,
    SHAPE_SCALAR /* an integer if it reads as one, or else text */
} Shape;

/* The verbs check each value against its parameter before a game sees it. */
typedef struct Parameter {
    const char *name;
    const char *meaning; /* completes "needs b, ...": "the runner's jump"; may be NULL */
    const char *example; /* a value to suggest; may be NULL */
    Shape shape;         /* of the value, or of a list's innermost items */
    int depth;           /* 0 for no list, 1 for a list, 2 for a list of lists */
    int64_t least;       /* of each integer */
} Parameter;

/* NAME=VALUE as it was typed. */
typedef struct Assignment {
    const char *name, *value;
} Assignment;

/* Options that only some games take. The verbs refuse those that a game does not declare. */
typedef enum GameOption {
    TAKES_MISERE = 1,
    TAKES_AUDIT = 2,
    TAKES_VARIANT = 4,
    TAKES_CHECKPOINT = 8,
    TAKES_MOVE_LIMIT = 16,
    TAKES_INPUT = 32 /* and --directed and --undirected */
} GameOption;

/* It outlives the game that it opens. */
typedef struct GameRequest {
    const char *name;
    const Assignment *assignments; /* for a game whose parameters depend on which are given */
    size_t assignment_count;
    bool search; /* --method search: no closed form and no period */
    bool misere, audit;
    Direction direction;
    const char *variant, *checkpoint, *input; /* or NULL */
    int64_t move_limit;                       /* or -1 */
} GameRequest;

typedef struct Span {
    int64_t low, high;
} Span;

/* The positions that are about to be solved. */
typedef struct Scope Scope;
typedef zm_status PositionVisitor(void *user, const Value *values);
struct Scope {
    const Value *first; /* the first position; only integers differ in the others, in lists too */
    const Span *spans;  /* for each integer parameter, bounds that some position reaches */
    double positions;
    FieldSet wanted;
    /* Visits them all, in table order. */
    zm_status (*each)(const Scope *scope, PositionVisitor *visit, void *user);
    const void *source;
};

/* Is told that `count` more positions have this answer. */
typedef zm_status AnswerCounter(void *user, const Answer *answer, uint64_t count);

typedef struct Period {
    uint64_t preperiod, period;
    const char *basis; /* completes "Proved by ..."; a literal */
} Period;

/* Figures about a run, for --stats. Names are JSON keys, and text lasts as long as the game. */
typedef struct Figures {
    size_t count;
    const char *names[MAX_FIGURES];
    Value values[MAX_FIGURES];
} Figures;

typedef struct Game Game;

/* `values` has one value for each parameter, in the declared order. Only `close`, `solve` and
 * `explain` are required. One thread calls them; a game starts its own threads, up to the
 * context's. */
typedef struct GameOps {
    void (*close)(Game *game);

    /* Sizes the engine once, and refuses at once what cannot fit. `solve` works without it. */
    zm_status (*prepare)(Game *game, const Scope *scope);

    /* Finds the winner, and each field in `wanted` that has a value. It may find more. */
    zm_status (*solve)(Game *game, const Value *values, FieldSet wanted, Answer *out);

    /* For a position just solved, adds further fields, as the extra work of base/extra.h. */
    zm_status (*enrich)(Game *game, const Value *values, Answer *answer);

    /* For a position just solved, adds sentences for people, with no line breaks but those that
     * must stay: to `how`, the way to win; to `basis`, what completes "Proved by ...", with no
     * full stop. The verbs state the winner and list a match's moves themselves. */
    zm_status (*explain)(Game *game, const Value *values, const Answer *answer, Text *how,
                         Text *basis);

    /* Counts the answers as the parameter at `index` runs over `span`, faster than by solving
     * each. Where it cannot, it counts nothing and leaves `*counted` false. */
    zm_status (*tally)(Game *game, const Value *values, size_t index, Span span, FieldSet wanted,
                       AnswerCounter *count, void *user, bool *counted);

    /* The same for a game whose one parameter is a list, as each of its items runs over a span.
     * There are fewer than 2^64 positions. */
    zm_status (*tally_list)(Game *game, const Span *spans, size_t items, AnswerCounter *count,
                            void *user, bool *counted);

    /* Tries to prove the least period of the nim values from at most `limit` heaps, or from the
     * game's own default for 0. Finding none is ZM_OK with a period of 0, and then the context's
     * message tells what was learned. */
    zm_status (*period)(Game *game, uint64_t limit, Period *out);

    zm_status (*figures)(Game *game, Figures *out);

    /* Starts a match, to be closed before the game is. `solve` may be called while it is open,
     * for the same values. */
    zm_status (*match)(Game *game, const Value *values, Match **out);

    /* Write a whole certificate: of who wins a position, or of the period just proved. */
    zm_status (*certify)(Game *game, const Value *values, SafeFile *file);
    zm_status (*certify_period)(Game *game, SafeFile *file);

    /* Is called once after the last answer, to report what `close` could not: a checkpoint that
     * was not saved, or an audit's result. */
    zm_status (*finish)(Game *game);
} GameOps;

/* The first member of each game's own struct. Its strings last as long as the game. */
struct Game {
    const GameOps *ops;
    Context *context;
    const char *name;       /* canonical: "0.07" for ".070" */
    const char *rules;      /* a paragraph for `games NAME` */
    const char *example;    /* assignments that make a good first question: "n=6" */
    const char *source;     /* the rules file's path, or NULL */
    const char *players[2]; /* or NULL where they have no names */
    const Parameter *parameters;
    size_t parameter_count;
    const char *list_form; /* a list that takes their place where it is assigned; static, or NULL */
    FieldSet offered;      /* all the fields that it has, FIELD_WINNER among them */
    FieldSet usual;        /* those cheap enough for each row of a table */
    FieldSet detailed;     /* those that `solve` gives unasked */
    unsigned takes;        /* GameOptions */
    bool lists_moves;      /* whether `solve` should list a match's winning moves, */
    bool shows_line;       /* and a best line of play */
    uint64_t fingerprint;  /* a hash of the files that it read, to tell foreign shards; or 0 */
};

typedef zm_status GameLister(void *user, const char *name, const char *summary);

/* A family of games in the catalogue. */
typedef struct GameFamily {
    /* Leaves `*out` NULL, with ZM_OK, if the name is not meant for this family. */
    zm_status (*open)(Context *context, const GameRequest *request, Game **out);

    /* Names its games, each by a name that `open` accepts, with a summary of one short line. */
    zm_status (*list)(Context *context, GameLister *visit, void *user);
} GameFamily;

static inline void figures_add(Figures *figures, const char *name, Value value) {
    figures->names[figures->count] = name;
    figures->values[figures->count++] = value;
}

#endif
