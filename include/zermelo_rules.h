/* The rules of a game, in C. `zermelo solve FILE.c` compiles the file and runs it with your rights.
 *
 *     #include <zermelo_rules.h>
 *
 *     const char *params = "n";
 *
 *     void moves(const int64_t *p, int count) {
 *         for (int64_t left = 0; left <= p[0] - 2; left++) {
 *             to(left);
 *             plus(p[0] - 2 - left);
 *         }
 *     }
 *
 * Each name means what it does in a Lua rules file: see docs/rules.md. A position is `count`
 * integers. Names that start with zm_rules_ belong to the solver.
 */
#ifndef ZERMELO_RULES_H
#define ZERMELO_RULES_H

#include <stddef.h>
#include <stdint.h>

/* A parameter or setting. Text is a list of its bytes, and a graph one of its vertices' neighbours.
 */
typedef struct zm_value {
    int64_t number;
    const struct zm_value *items; /* NULL for an integer */
    int count;                    /* -1 for a setting of the group that is not given */
} zm_value;

#ifndef ZERMELO_RULES_HOST

/* Results, for the player to move or for player 1 or 2. `over` returns 0 while play goes on. */
enum { LOSS = 1, WIN = 2, DRAW = 3 };
#define wins(player) ((player) == 1 ? 4 : (player) == 2 ? 5 : -1)

/* What a file may define. Only `moves` is required. */
extern const char *params, *settings; /* names with blanks between: "k steps[] adj[][] s:text" */
extern const char *zm_rules_layout, *zm_rules_answer; /* as in Lua's `problem` */
extern const char *players[2];
extern const int partisan, scored, stuck, endless;
void setup(const zm_value *setting);     /* takes the settings, which last until its next call */
void start(const zm_value *parameter);   /* calls `to`, and `plus` for each further part */
void moves(const int64_t *p, int count); /* calls `to` for each move */
int over(const int64_t *p, int count);
int key(int64_t *p, int count); /* rewrites a copy, and returns its length: `count` at most */
void unmoves(const int64_t *p, int count); /* calls `from` */
void show(const int64_t *p, int count);    /* calls `as` for each piece of the text */

/* Lua's `regions`: calls `to` for the first part, and `plus` for each further one. */
void zm_rules_regions(const int64_t *p, int count);

/* What they may call. Each of `to`, `plus` and `from` takes one integer or more. */
#define to(...) to_array(ZM_RULES_LIST(__VA_ARGS__))
#define plus(...) plus_array(ZM_RULES_LIST(__VA_ARGS__))
#define from(...) from_array(ZM_RULES_LIST(__VA_ARGS__))
#define as(...) (zm_rules_link.naming ? zm_rules_link.name(&zm_rules_link, __VA_ARGS__) : (void)0)
#define turn (+zm_rules_turn())
static inline void to_array(const int64_t *p, int count);
static inline void plus_array(const int64_t *p, int count);
static inline int from_array(const int64_t *p, int count);
static inline void gain(int64_t points);
static inline void again(void);
static inline int sorted(int64_t *p, int count); /* in place; returns `count` */

/* prefer(x) takes an integer, and evaluates it only if the solver wants the hint. A file may use
 * the name for something else: it gets this macro only if it does not compile without it. */
#ifndef ZERMELO_RULES_NO_PREFER
#define prefer(...) (zm_rules_link.preferring ? zm_rules_prefer(__VA_ARGS__) : (void)0)
#endif

#endif

/* The rest is how moves reach the solver. It may change from one version to the next. */

enum {
    ZM_RULES_TO,
    ZM_RULES_PLUS,
    ZM_RULES_GAIN,
    ZM_RULES_AGAIN,
    ZM_RULES_AS,
    ZM_RULES_FROM,
    ZM_RULES_TURN,
    ZM_RULES_PREFER
};

typedef struct zm_rules_port {
    int64_t *next, *limit; /* each record is count * 8 + kind, then `count` words */
    int64_t largest;
    unsigned used;             /* a bit for each kind but ZM_RULES_TO */
    int mover, naming, wanted; /* the last is the kind of record that `grow` is called for */
    int preferring;
    void *host;
    void (*grow)(struct zm_rules_port *port, int count);
    void (*name)(struct zm_rules_port *port, const char *format, ...)
        __attribute__((format(printf, 2, 3)));
} zm_rules_port;

#ifndef ZERMELO_RULES_HOST

#define ZM_RULES_LIST(...)                                                                         \
    (const int64_t[]){__VA_ARGS__}, (int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

__attribute__((weak)) zm_rules_port zm_rules_link;

static inline void zm_rules_add(int kind, const int64_t *p, int count) {
    if (__builtin_expect(count < 0 || zm_rules_link.limit - zm_rules_link.next <= count, 0)) {
        zm_rules_link.wanted = kind;
        zm_rules_link.grow(&zm_rules_link, count);
        if (zm_rules_link.next == zm_rules_link.limit)
            return; /* this is no place for a move, and the solver will say so */
    }
    int64_t *record = zm_rules_link.next;
    record[0] = (int64_t)count * 8 + kind;
    for (int i = 0; i < count; i++)
        record[1 + i] = p[i];
    zm_rules_link.next = record + 1 + count;
    if (kind != ZM_RULES_TO && __builtin_expect(!(zm_rules_link.used >> kind & 1), 0))
        zm_rules_link.used |= 1U << kind;
}

static inline int zm_rules_turn(void) {
    zm_rules_link.used |= 1U << ZM_RULES_TURN;
    return zm_rules_link.mover;
}

static inline void to_array(const int64_t *p, int count) { zm_rules_add(ZM_RULES_TO, p, count); }
static inline void plus_array(const int64_t *p, int count) {
    zm_rules_add(ZM_RULES_PLUS, p, count);
}
static inline void gain(int64_t points) { zm_rules_add(ZM_RULES_GAIN, &points, 1); }
static inline void again(void) { zm_rules_add(ZM_RULES_AGAIN, NULL, 0); }
static inline void zm_rules_prefer(int64_t x) { zm_rules_add(ZM_RULES_PREFER, &x, 1); }

static inline int from_array(const int64_t *p, int count) {
    for (int i = 0; i < count; i++)
        if ((uint64_t)p[i] > (uint64_t)zm_rules_link.largest)
            return 0;
    zm_rules_add(ZM_RULES_FROM, p, count);
    return 1;
}

static inline int sorted(int64_t *p, int count) {
    for (int i = 1; i < count; i++) {
        int64_t item = p[i];
        int place = i;
        for (; place > 0 && p[place - 1] > item; place--)
            p[place] = p[place - 1];
        p[place] = item;
    }
    return count;
}

#endif
#endif
