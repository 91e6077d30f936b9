/* A contestant must get at least what the start promises its side. It need not punish the slips
 * in the judge's varied replies. */
#include "ask/judge/referee.h"

#include "ask/cases.h"
#include "ask/line.h"
#include "ask/protocol.h"
#include "ask/row.h"
#include "ask/solve/solve.h"
#include "base/escape.h"

#include <xxhash.h>

/* How far a game goes on, to show that a proved mistake loses. */
enum { PUNISHING_MOVES = 10000 };

typedef struct Bout {
    Game *game;
    Match *match;
    Contestant *contestant;
    Verdict *verdict;
    Verdict trouble; /* a breach of the protocol, which ends the game */
    Text line;
    Random random;
    uint64_t best_in_eight; /* how often a losing judge resists, and does not vary */
    Winner side;            /* the contestant's */
    Outlook start, now;
    bool safe; /* whether the contestant is known to have what the start promised */
    uint64_t moves;
} Bout;

static void note_line(Bout *bout, const char *mark, const char *line, size_t length) {
    text_add(&bout->verdict->transcript, mark);
    text_add_bytes(&bout->verdict->transcript, line, length);
    text_add_char(&bout->verdict->transcript, '\n');
}

/* Sends `bout->line`, which has no end yet. */
static zm_status tell(Bout *bout) {
    Text *line = &bout->line;
    note_line(bout, "> ", line->bytes, line->length);
    text_add_char(line, '\n');
    TRY(text_status(line));
    return bout->contestant->tell(bout->contestant, line->bytes, line->length);
}

/* Gives NULL where there is trouble. */
static zm_status hear(Bout *bout, const char **line) {
    static const char bom[] = "\xef\xbb\xbf";
    TRY(bout->contestant->hear(bout->contestant, line, &bout->trouble));
    if (*line) {
        *line += strncmp(*line, bom, strlen(bom)) ? 0 : strlen(bom);
        note_line(bout, "< ", *line, strlen(*line));
    }
    return ZM_OK;
}

static zm_status hear_side(Bout *bout) {
    const char *line;
    TRY(hear(bout, &line));
    if (!line)
        return ZM_OK;
    if (!winner_parse(bout->game, line, &bout->side) || bout->side == WINNER_DRAW) {
        verdict_blame(&bout->trouble, FAULT_MALFORMED, "");
        text_format(&bout->trouble.reason,
                    "'%s' is not a side: after the parameters, print first or second",
                    excerpt(line, strlen(line)).text);
    } else if (bout->start.winner == other_side(bout->side)) {
        verdict_blame_side(bout->verdict, bout->game, bout->side, &bout->start);
    } else {
        bout->safe = true;
    }
    return ZM_OK;
}

/* Where the game is too large to search, a move off the proved path is suspect until the outlook
 * is known again. */
static zm_status weigh(Bout *bout, const char *move) {
    TRY(bout->match->ops->outlook(bout->match, &bout->now));
    if (bout->verdict->fault == FAULT_WRONG_SIDE)
        return ZM_OK;
    bool was_safe = bout->safe;
    bout->safe = bout->now.known && !move_is_mistake(bout->side, &bout->start, &bout->now);
    if (bout->safe)
        bout->verdict->fault = FAULT_NONE;
    else if (was_safe && move)
        return verdict_blame_move(bout->verdict, bout->game, bout->match, bout->moves, move,
                                  &bout->start, &bout->now);
    return ZM_OK;
}

static zm_status contestant_turn(Bout *bout) {
    const char *line;
    bool legal;
    TRY(hear(bout, &line));
    if (!line)
        return ZM_OK;
    TRY(bout->match->ops->play(bout->match, line, &legal));
    if (legal)
        return weigh(bout, line);
    verdict_blame_refusal(&bout->trouble, bout->match, bout->moves, line);
    return ZM_OK;
}

static zm_status judge_turn(Bout *bout) {
    Match *match = bout->match;
    text_cut(&bout->line, 0);
    if (bout->safe && random_below(&bout->random, 8) >= bout->best_in_eight)
        TRY(match->ops->vary(match, &bout->random, &bout->line));
    else
        TRY(match->ops->best(match, &bout->line));
    TRY(play_own_move(bout->game->context, match, &bout->line));
    TRY(weigh(bout, NULL));
    return match->over ? ZM_OK : tell(bout);
}

static zm_status play_moves(Bout *bout) {
    for (uint64_t punished = 0; !bout->match->over && !bout->trouble.fault;) {
        if (!bout->safe && bout->now.known && ++punished > PUNISHING_MOVES)
            break;
        TRY(context_poll(bout->game->context));
        bout->moves++;
        TRY(bout->match->turn == bout->side ? contestant_turn(bout) : judge_turn(bout));
    }
    if (bout->trouble.fault)
        return ZM_OK;
    text_cut(&bout->line, 0);
    text_add(&bout->line, PROTOCOL_END);
    return tell(bout);
}

/* A proved mistake stands before the trouble that followed it. */
static void settle(Bout *bout) {
    Verdict *verdict = bout->verdict, *trouble = &bout->trouble;
    if (trouble->fault && !(verdict->fault && bout->now.known)) {
        verdict_blame(verdict, trouble->fault, text_string(&trouble->reason));
        verdict->move_number = trouble->move_number;
        text_add(&verdict->move, text_string(&trouble->move));
    } else if (!verdict->fault && !bout->safe) {
        verdict_blame(verdict, FAULT_MISTAKE, "it lost a game that it could have won");
    }
}

static zm_status play_bout(Bout *bout, const Value *values, uint64_t seed) {
    static const uint64_t tempers[] = {0, 4, 6, 7};
    TRY(bout->match->ops->outlook(bout->match, &bout->start));
    bout->now = bout->start;
    case_write(&bout->line, bout->game, values, 0);
    TRY(text_status(&bout->line));
    text_cut(&bout->line, bout->line.length - 1);
    bout->random.state = XXH64(bout->line.bytes, bout->line.length, seed);
    bout->best_in_eight = tempers[random_below(&bout->random, COUNT_OF(tempers))];
    TRY(tell(bout));
    TRY(hear_side(bout));
    TRY(play_moves(bout));
    settle(bout);
    if (bout->verdict->fault)
        verdict_locate(bout->verdict, bout->game, values);
    TRY(verdict_status(&bout->trouble));
    return verdict_status(bout->verdict);
}

zm_status referee_play(Game *game, const Value *values, uint64_t seed, Contestant *contestant,
                       Verdict *verdict) {
    Bout bout = {.game = game,
                 .contestant = contestant,
                 .verdict = verdict,
                 .trouble = verdict_new(game->context),
                 .line = text_new(game->context)};
    text_cut(&verdict->transcript, 0);
    TRY(match_start(game, values, "judge", &bout.match));
    zm_status status = play_bout(&bout, values, seed);
    bout.match->ops->close(bout.match);
    verdict_free(&bout.trouble);
    text_free(&bout.line);
    return status;
}
