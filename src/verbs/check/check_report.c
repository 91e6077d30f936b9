/* A counterexample for people: what was said, what is true, and the moves that show it. */
#include "base/escape.h"
#include "question/line.h"
#include "verbs/check/check.h"

enum { SHOWN_REPLIES = 3 };

typedef struct MoveFinder {
    size_t skip;
    bool found;
    Text move, shown;
} MoveFinder;

static bool take_move(void *user, const Move *move) {
    MoveFinder *finder = user;
    if (finder->skip--)
        return true;
    finder->found = true;
    text_add(&finder->move, move->text);
    escape_terminal(&finder->shown, move->text, false);
    write_gloss(&finder->shown, move, " ");
    return false;
}

static zm_status find_move(Match *match, MoveFilter filter, size_t index, MoveFinder *finder) {
    finder->skip = index;
    finder->found = false;
    text_cut(&finder->move, 0);
    text_cut(&finder->shown, 0);
    if (!match->over)
        TRY(match->ops->moves(match, filter, take_move, finder));
    TRY(text_status(&finder->move));
    return text_status(&finder->shown);
}

static zm_status write_replies(Match *match, MoveFinder *finder, Text *out) {
    Winner loser = match->turn;
    text_add(out, "Every first move loses:\n");
    for (size_t i = 0;; i++) {
        TRY(find_move(match, MOVES_ALL, i, finder));
        if (!finder->found)
            return ZM_OK;
        if (i == SHOWN_REPLIES) {
            text_add(out, "  ... and so on\n");
            return ZM_OK;
        }
        text_add(out, "  ");
        escape_terminal(out, text_string(&finder->move), false);
        TRY(play_own_move(match, &finder->move));
        finder->found = false;
        if (match->turn != loser)
            TRY(find_move(match, MOVES_WINNING, 0, finder));
        if (finder->found)
            text_format(out, "  loses to  %s", text_string(&finder->shown));
        else if (match->over)
            text_add(out, "  loses at once");
        text_add_char(out, '\n');
        TRY(match->ops->undo(match));
    }
}

static zm_status write_moves(Match *match, Winner winner, MoveFinder *finder, Text *out) {
    if (match->over) {
        text_add(out, "The game is over before any move.\n");
        return ZM_OK;
    }
    if (winner != match->turn)
        return write_replies(match, finder, out);
    TRY(find_move(match, MOVES_WINNING, 0, finder));
    if (finder->found)
        text_format(out, "A winning move: %s\n", text_string(&finder->shown));
    return ZM_OK;
}

/* The moves must not cost the counterexample, so running out of budget only drops them. */
static zm_status write_evidence(Game *game, const Value *values, Winner winner, Text *out) {
    Context *context = game->context;
    if (!game->ops->match || winner == WINNER_DRAW)
        return ZM_OK;
    MoveFinder finder = {.move = text_new(context), .shown = text_new(context)};
    size_t start = out->length;
    Match *match;
    zm_status status = game->ops->match(game, values, DEFAULT_MOVE_LIMIT, &match);
    if (status == ZM_OK) {
        status = write_moves(match, winner, &finder, out);
        match->ops->close(match);
    }
    text_free(&finder.move);
    text_free(&finder.shown);
    if (status != ZM_LIMIT || atomic_load(&context->budget->cancelled))
        return status;
    text_cut(out, start);
    context_note(context, "warning: the moves are left out: %s", context->error.message);
    return ZM_OK;
}

static void write_truth(const Selection *selection, const Answer *answer, Text *out) {
    const Game *game = selection->question->game;
    Field field = selection->field;
    const char *name = field_name(field);
    text_add(out, "In truth ");
    if (!field_is_winner(field) && answer_has(answer, field)) {
        text_format(out, "%s = ", name);
        value_write(out, &answer->value[field]);
        text_add(out, ", and ");
    } else if (!field_is_winner(field)) {
        text_format(out, "%s has no value (--where '%s ~= nil' passes over such positions), and ",
                    name, name);
    }
    write_evaluation(out, game, &(Evaluation){.known = true, .winner = answer->winner});
    text_add(out, ".\n");
}

zm_status check_report(Check *check, Text *prose, Text *json) {
    const Selection *selection = &check->selection;
    const Question *question = selection->question;
    Game *game = question->game;
    Answer answer;
    Row row;
    row_begin(&row, game,
              (game->usual | selection->wanted | FIELD_BIT(FIELD_WINNER)) & game->offered);
    TRY(game->ops->solve(game, check->position, game->usual | selection->wanted, &answer));
    row_fill(&row, check->position, &answer);
    write_json_object(json, row.names, row.cells, row.count);
    if (!output_is_for_people(&question->output))
        return ZM_OK;

    text_format(prose, "The %s fails at %s", check->verdict ? "program" : "claim",
                game->parameter_count ? "" : "the start");
    write_position(prose, game, check->position);
    text_format(prose, ", the smallest counterexample.\n%s", text_string(&check->said));
    write_truth(selection, &answer, prose);
    TRY(write_evidence(game, check->position, answer.winner, prose));
    if (check->verdict)
        text_format(prose, "\nThe input:\n%s", text_string(&check->input));
    return ZM_OK;
}
