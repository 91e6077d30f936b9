#include "question/line.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "print/paragraph.h"
#include "question/row.h"

enum { LINE_PLIES = 30, MOVE_COLUMN = 10 };

/* 1 for a win, 0 for a draw and -1 for a loss. */
static int worth(Winner side, Winner winner) {
    return winner == side ? 1 : winner == WINNER_DRAW ? 0 : -1;
}

bool move_is_mistake(Winner mover, const Evaluation *before, const Evaluation *after) {
    if (!before->known || !after->known)
        return false;
    if (before->has_score && after->has_score)
        return mover == WINNER_FIRST ? after->score < before->score : after->score > before->score;
    return worth(mover, after->winner) < worth(mover, before->winner);
}

void write_evaluation(Text *out, const Game *game, const Evaluation *evaluation) {
    if (!evaluation->known) {
        text_add(out, "the result is not known");
        return;
    }
    if (evaluation->winner == WINNER_DRAW) {
        text_add(out, "it is a draw");
        return;
    }
    text_format(out, "%s wins", side_text(game, evaluation->winner, false).text);
    if (evaluation->has_score)
        text_format(out, " by %s",
                    wide_text(evaluation->score < 0 ? -evaluation->score : evaluation->score).text);
    else if (evaluation->has_plies && evaluation->plies)
        text_format(out, " in %s %s", wide_text(evaluation->plies).text,
                    evaluation->plies == 1 ? "ply" : "plies");
}

void fill_evaluation(Value cells[EVALUATION_CELLS], const Evaluation *evaluation) {
    bool known = evaluation->known;
    cells[0] = known ? value_text(winner_name(evaluation->winner)) : value_none();
    cells[1] = known && evaluation->has_plies ? value_integer(evaluation->plies) : value_none();
    cells[2] = known && evaluation->has_score ? value_integer(evaluation->score) : value_none();
}

zm_status play_own_move(Match *match, const Text *move) {
    Context *context = move->context;
    bool legal;
    TRY(text_status(move));
    TRY(match->ops->play(match, text_string(move), &legal));
    if (legal)
        return ZM_OK;
    return fail_input(context, "the game refused its own move '%s': %s",
                      excerpt(move->bytes, move->length).text, context->error.message);
}

zm_status play_best_move(Match *match, Text *move) {
    text_cut(move, 0);
    TRY(match->ops->best(match, move));
    return play_own_move(match, move);
}

static const char *what_was_lost(Winner mover, const Evaluation *before, const Evaluation *after) {
    if (before->winner == after->winner)
        return "gives points away";
    return before->winner == mover ? "throws the win away" : "throws the draw away";
}

static zm_status write_mistake(Match *match, const Text *move, const Evaluation *before,
                               const Evaluation *after, Text *out) {
    CLEANUP(text_free) Text better = text_new(out->context);
    TRY(match->ops->undo(match));
    TRY(match->ops->best(match, &better));
    TRY(text_status(&better));
    text_format(out, "  <- this %s; best was ", what_was_lost(match->turn, before, after));
    escape_terminal(out, text_string(&better), false);
    return play_own_move(match, move);
}

static zm_status play_given_move(const Game *game, Match *match, const Text *move, size_t number,
                                 Text *out, LineReport *report) {
    Context *context = game->context;
    TRY(text_status(move));
    Excerpt shown = excerpt(move->bytes, move->length);
    if (match->over)
        return fail_input(context, "--after: move %zu, '%s', comes after the game's end: drop it",
                          number, shown.text);
    Winner mover = match->turn;
    Evaluation before = report->end;
    bool legal;
    TRY(match->ops->play(match, move->bytes, &legal));
    if (!legal)
        return fail_input(context, "--after: move %zu, '%s', cannot be played: %s", number,
                          shown.text, context->error.message);
    TRY(match->ops->evaluate(match, &report->end));
    bool is_mistake = move_is_mistake(mover, &before, &report->end);
    if (is_mistake && !report->first_mistake)
        report->first_mistake = number;
    if (!out)
        return ZM_OK;
    text_format(out, "  %zu. %s: %s", number,
                game->players[mover] ? side_text(game, mover, true).text : winner_name(mover),
                shown.text);
    if (is_mistake)
        TRY(write_mistake(match, move, &before, &report->end, out));
    text_add_char(out, '\n');
    return ZM_OK;
}

zm_status line_play(const Game *game, Match *match, const char *moves, Text *out,
                    LineReport *report) {
    *report = (LineReport){0};
    TRY(match->ops->evaluate(match, &report->end));
    for (size_t number = 1; *(moves += strspn(moves, "; \t\r\n")); number++) {
        size_t length = strcspn(moves, ";\r\n");
        while (moves[length - 1] == ' ')
            length--;
        CLEANUP(text_free) Text move = text_new(game->context);
        text_add_bytes(&move, moves, length);
        TRY(play_given_move(game, match, &move, number, out, report));
        moves += length;
    }
    return ZM_OK;
}

void write_gloss(Text *out, const Move *move, const char *gap) {
    if (!move->gloss || !*move->gloss)
        return;
    text_format(out, "%s(", gap);
    escape_terminal(out, move->gloss, false);
    text_add_char(out, ')');
}

bool write_listed_move(void *user, const Move *move) {
    MoveLines *lines = user;
    Text *out = lines->out;
    if (lines->count++ == lines->most) {
        text_format(out, "  ... and more, which %s N lists\n",
                    lines->at_prompt ? "moves" : "--moves");
        return false;
    }
    text_add(out, "  ");
    size_t start = out->length;
    escape_terminal(out, move->text, false);
    if (lines->game) {
        size_t width = out->length - start;
        text_repeat(out, ' ', width + 2 < MOVE_COLUMN ? MOVE_COLUMN - width : 2);
        write_evaluation(out, lines->game, &move->after);
        lines->has_unknown |= !move->after.known;
    }
    write_gloss(out, move, "  ");
    text_add_char(out, '\n');
    return !out->failed;
}

typedef struct WinningLines {
    MoveLines lines;
    const Match *match;
} WinningLines;

/* To learn whether the list was cut is not worth a long search. */
static bool write_winning_move(void *user, const Move *move) {
    WinningLines *winning = user;
    return write_listed_move(&winning->lines, move) &&
           !(winning->match->more_are_costly && winning->lines.count == winning->lines.most);
}

zm_status write_winning_moves(Match *match, uint64_t most, Text *out) {
    if (match->over || !most)
        return ZM_OK;
    CLEANUP(text_free) Text lines = text_new(out->context);
    WinningLines winning = {{.out = &lines, .most = most}, match};
    TRY(match->ops->moves(match, MOVES_WINNING, write_winning_move, &winning));
    MoveLines list = winning.lines;
    bool is_cut = match->more_are_costly && list.count == most;
    if (is_cut)
        text_add(&lines, "  ... and perhaps more, which a larger --moves N looks for\n");
    else if (match->may_have_more && list.count <= most)
        text_add(&lines, list.count ? "  ... and perhaps more, which --method search finds\n"
                                    : "  none that is proved; --method search finds any\n");
    TRY(text_status(&lines));
    bool is_only = list.count == 1 && !match->may_have_more && !is_cut;
    if (lines.length)
        text_format(out, "\nThe winning move%s:\n%s", is_only ? "" : "s", lines.bytes);
    return ZM_OK;
}

typedef struct WinningMoves {
    Context *context;
    ListBuilder texts;
    uint64_t count, most;
    zm_status status;
} WinningMoves;

static bool add_text(void *user, const Move *move) {
    WinningMoves *list = user;
    Value *item, text = value_text(move->text);
    list->status = list_add(list->context, &list->texts, &item);
    if (list->status == ZM_OK)
        list->status = value_copy(list->context, &text, item);
    return list->status == ZM_OK && ++list->count < list->most;
}

zm_status list_winning_moves(Context *context, Match *match, uint64_t most, Value *out) {
    WinningMoves list = {.context = context, .most = most};
    zm_status status =
        match->over || !most ? ZM_OK : match->ops->moves(match, MOVES_WINNING, add_text, &list);
    if (status == ZM_OK && !match->over && match->may_have_more && list.count < most)
        context_note(context,
                     "warning: more moves may win than are listed: --method search finds all");
    return list_finish(context, &list.texts, status == ZM_OK ? list.status : status, out);
}

zm_status write_best_line(Match *match, Text *out) {
    if (match->over)
        return ZM_OK;
    size_t start = out->length;
    text_add(out, "\nA best line:\n");
    CLEANUP(text_free) Text move = text_new(out->context);
    zm_status status = ZM_OK;
    size_t line_start = out->length;
    text_add_char(out, ' ');
    for (int ply = 0; ply < LINE_PLIES && !match->over; ply++) {
        status = play_best_move(match, &move);
        if (status != ZM_OK) {
            text_add(out, " ...\n");
            text_cut(out, ply ? out->length : start);
            break;
        }
        if (ply && out->length - line_start + move.length + 2 > LINE_WIDTH) {
            text_add(out, "\n ");
            line_start = out->length - 1;
        }
        text_add_char(out, ' ');
        escape_terminal(out, text_string(&move), false);
        text_add(out, match->over ? "\n" : ply + 1 < LINE_PLIES ? ";" : "; ...\n");
    }
    if (match->may_be_unhurried && out->length > start)
        text_add(out,
                 "It keeps the result, but may not be the quickest: --fields plies finds that.\n");
    return status;
}
