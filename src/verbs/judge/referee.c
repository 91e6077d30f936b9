/* A contestant must get at least what the start promises its side. It need not punish the slips
 * in the judge's varied replies. */
#include "verbs/judge/referee.h"

#include "base/escape.h"
#include "positions/cases.h"
#include "question/line.h"
#include "question/protocol.h"
#include "question/row.h"

#include <inttypes.h>
#include <xxhash.h>

/* How far a game goes on, to show that a proved mistake loses. */
enum { PUNISHING_MOVES = 10000 };

typedef struct Bout {
    Game *game;
    int64_t move_limit; /* as given, or -1 */
    Match *match;
    Contestant *contestant;
    Verdict *verdict;
    Verdict trouble; /* a breach of the protocol, which ends the game */
    Text line;
    Random random;
    uint64_t best_in_eight; /* how often a losing judge resists, and does not vary */
    Winner side;            /* the contestant's */
    Evaluation start, now;
    bool safe;          /* whether the contestant is known to have what the start promised */
    bool on_extra_turn; /* whether the contestant made the last move, and has the next */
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

/* A contestant that missed the end of a game goes on with its extra turns. */
static void explain_stray_line(const Contestant *contestant, Text *reason) {
    if (contestant->cut_off)
        text_format(reason, " (%s ended the game before that line, where it had an extra turn)",
                    contestant->cut_off == CUTOFF_LIMIT ? "--move-limit" : "a repeated position");
}

void referee_blame_surplus(const Contestant *contestant, const char *line, Verdict *verdict) {
    verdict_blame(verdict, FAULT_MALFORMED, "");
    text_format(&verdict->reason, "it printed '%s'" AFTER_THE_LAST_GAME,
                excerpt(line, strlen(line)).text);
    explain_stray_line(contestant, &verdict->reason);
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
        explain_stray_line(bout->contestant, &bout->trouble.reason);
    } else if (bout->start.winner == other_side(bout->side)) {
        verdict_blame_side(bout->verdict, bout->game, bout->side, &bout->start);
    } else {
        bout->safe = true;
    }
    return ZM_OK;
}

static void write_cutoff(const Bout *bout, Text *out) {
    if (bout->match->cutoff == CUTOFF_REPETITION)
        text_add(out, "a position's third occurrence");
    else if (bout->move_limit < 0)
        text_add(out, "the limit on moves");
    else
        text_format(out, "the move limit, --move-limit %" PRId64 ",", bout->move_limit);
    text_format(out, " ended the game after %" PRIu64 " %s", bout->moves,
                bout->moves == 1 ? "ply" : "plies");
}

/* Whether a best move, in the place of the last one, would have kept what the start promised. */
static zm_status try_best_instead(Bout *bout, const char *move, bool *keeps) {
    Match *match = bout->match;
    Evaluation after;
    bool legal;
    text_cut(&bout->line, 0);
    TRY(match->ops->undo(match));
    TRY(match->ops->best(match, &bout->line));
    TRY(play_own_move(bout->game->context, match, &bout->line));
    TRY(match->ops->evaluate(match, &after));
    *keeps = !move_is_mistake(bout->side, &bout->start, &after);
    TRY(match->ops->undo(match));
    return match->ops->play(match, move, &legal);
}

/* A move that meets a cutoff is at fault only if another would have done. */
static zm_status blame_move(Bout *bout, const char *move) {
    bool avoidable = true;
    if (bout->match->cutoff)
        TRY(try_best_instead(bout, move, &avoidable));
    return avoidable ? verdict_blame_move(bout->verdict, bout->game, bout->match, bout->moves, move,
                                          &bout->start, &bout->now)
                     : ZM_OK;
}

/* Where the game is too large to search, a move off the proved path is suspect until the evaluation
 * is known again. */
static zm_status weigh(Bout *bout, const char *move) {
    TRY(bout->match->ops->evaluate(bout->match, &bout->now));
    if (bout->verdict->fault == FAULT_WRONG_SIDE)
        return ZM_OK;
    bool was_safe = bout->safe;
    bout->safe = bout->now.known && !move_is_mistake(bout->side, &bout->start, &bout->now);
    if (bout->safe)
        bout->verdict->fault = FAULT_NONE;
    else if (was_safe && move)
        return blame_move(bout, move);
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
        bool is_contestants = bout->match->turn == bout->side;
        TRY(is_contestants ? contestant_turn(bout) : judge_turn(bout));
        bout->on_extra_turn = is_contestants && bout->match->turn == bout->side;
    }
    if (bout->trouble.fault)
        return ZM_OK;
    text_cut(&bout->line, 0);
    text_add(&bout->line, PROTOCOL_END);
    return tell(bout);
}

static void blame_cutoff(const Bout *bout) {
    Text *reason = &bout->verdict->reason;
    verdict_blame(bout->verdict, FAULT_MISTAKE, "");
    write_cutoff(bout, reason);
    text_add(reason, ", so ");
    write_evaluation(reason, bout->game, &bout->now);
    text_add(reason, "; with best play to the end, ");
    write_evaluation(reason, bout->game, &bout->start);
}

static void blame_trouble(const Bout *bout) {
    Verdict *verdict = bout->verdict;
    const Verdict *trouble = &bout->trouble;
    verdict_blame(verdict, trouble->fault, text_string(&trouble->reason));
    verdict->move_number = trouble->move_number;
    text_add(&verdict->move, text_string(&trouble->move));
    if (trouble->fault == FAULT_TIME_OUT && bout->match->visits >= ENDLESS_VISITS)
        text_add(&verdict->reason, " (with --move-limit a repeated position does not end the game: "
                                   "give both sides the same limit)");
}

/* A proved mistake stands before the trouble that followed it. */
static void settle(Bout *bout) {
    Verdict *verdict = bout->verdict;
    Cutoff cutoff = bout->match->cutoff;
    bout->contestant->cut_off = bout->on_extra_turn ? cutoff : CUTOFF_NONE;
    if (bout->trouble.fault && !(verdict->fault && bout->now.known)) {
        blame_trouble(bout);
    } else if (!verdict->fault && !bout->safe && cutoff) {
        blame_cutoff(bout);
    } else if (!verdict->fault && !bout->safe) {
        verdict_blame(verdict, FAULT_MISTAKE, "it lost a game that it could have won");
    } else if (verdict->fault && cutoff &&
               (bout->move_limit >= 0 || verdict->move_number == bout->moves)) {
        text_add(&verdict->reason, "; ");
        write_cutoff(bout, &verdict->reason);
    }
}

static zm_status play_bout(Bout *bout, const Value *values, uint64_t seed) {
    static const uint64_t tempers[] = {0, 4, 6, 7};
    TRY(bout->match->ops->evaluate(bout->match, &bout->start));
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

zm_status referee_play(const Question *question, const Value *values, uint64_t seed,
                       Contestant *contestant, Verdict *verdict) {
    Game *game = question->game;
    Bout bout = {.game = game,
                 .move_limit = question->move_limit,
                 .contestant = contestant,
                 .verdict = verdict,
                 .trouble = verdict_new(game->context),
                 .line = text_new(game->context)};
    text_cut(&verdict->transcript, 0);
    TRY(question_match(question, values, "judge", &bout.match));
    zm_status status = play_bout(&bout, values, seed);
    bout.match->ops->close(bout.match);
    verdict_free(&bout.trouble);
    text_free(&bout.line);
    return status;
}
