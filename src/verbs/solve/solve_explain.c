#include "base/extra.h"
#include "print/paragraph.h"
#include "question/line.h"
#include "verbs/solve/solve.h"

enum { DEFAULT_MOVES = 10, LONGEST_POSITION = 120 };

/* Cuts what was added from `start` on, if it is long: between two items, where it has any. */
static void shorten(Text *out, size_t start) {
    if (out->length <= start + LONGEST_POSITION)
        return;
    const char *comma = memrchr(out->bytes + start, ',', LONGEST_POSITION);
    size_t end = comma ? (size_t)(comma - out->bytes) : start + LONGEST_POSITION;
    while ((out->bytes[end] & 0xc0) == 0x80)
        end--;
    text_cut(out, end);
    text_add(out, " (and more)");
}

static void write_short_position(Text *out, const Game *game, const Value *values) {
    Value name = value_text(game->name);
    size_t start = out->length;
    value_write(out, &name);
    shorten(out, start);
    start = out->length;
    text_add(out, game->parameter_count ? " " : "");
    write_position(out, game, values);
    shorten(out, start);
}

static void write_headline(const Question *question, const Answer *answer, Text *out) {
    const Game *game = question->game;
    Winner winner = answer->winner;
    bool bold = question->terminal.colour;
    text_add(out, bold ? "\033[1m" : "");
    if (winner == WINNER_DRAW)
        text_add(out, "It is a draw");
    else if (game->players[winner])
        text_format(out, "%s, the %s player, wins", side_text(game, winner, true).text,
                    winner_name(winner));
    else
        text_format(out, "%s wins", side_text(game, winner, true).text);
    text_format(out, "%s%s", bold ? "\033[0m" : "", winner == WINNER_DRAW ? ": " : " ");
    write_short_position(out, game, question->ranges.values);
    text_add(out, option_given(&question->options, &option_misere) ? " in misère play" : "");
    bool names_starter = !game->players[0] && option_number(&question->options, &option_first, 0);
    text_add(out, names_starter ? ", where player 2 moves first.\n" : ".\n");
}

static void write_fields(const Row *row, Text *out) {
    const char *gap = "\n";
    for (size_t i = row->game->parameter_count; i < row->count; i++) {
        if (!field_table[row->fields[i]].meaning || row->cells[i].kind == VALUE_NONE)
            continue;
        text_add(out, gap);
        write_field(out, row->fields[i], &row->cells[i]);
        gap = "";
    }
}

static zm_status write_given_line(const Question *question, Match *match, Text *out) {
    LineReport report;
    text_add(out, "\nYour line:\n");
    TRY(line_play(question->game, match, option_text(&question->options, &option_after), out,
                  &report));
    text_add(out, match->over ? "That ends the game: " : "From there, ");
    write_evaluation(out, question->game, &report.end);
    text_add(out, ".\n");
    return ZM_OK;
}

static zm_status write_wins(const Question *question, const Answer *answer, Match *match,
                            Text *out) {
    const Options *options = &question->options;
    if (!option_given(options, &option_after) && answer->winner != match->turn)
        return ZM_OK;
    return write_winning_moves(match,
                               (uint64_t)option_number(options, &option_moves, DEFAULT_MOVES), out);
}

/* Adds the moves that nobody asked for, as far as it gets. Starts the match if there is none. */
static zm_status write_extra_moves(Question *question, const Answer *answer, ShownMoves shown,
                                   Match **match, Text *out) {
    bool lists = shown.winning && !option_first_given(&question->options,
                                                      OPTIONS(&option_moves, &option_every_move));
    if (!lists && !shown.best_line)
        return ZM_OK;
    CLEANUP(text_free) Text extra = text_new(question->context);
    extra_begin(question->context);
    zm_status status =
        *match ? ZM_OK : question_match(question, question->ranges.values, "solve", match);
    if (status == ZM_OK && lists)
        status = write_wins(question, answer, *match, &extra);
    bool is_at_line = !lists || status == ZM_OK;
    if (status == ZM_OK && shown.best_line)
        status = write_best_line(*match, &extra);
    if (status == ZM_OK)
        status = text_status(&extra);
    status =
        is_at_line && shown.best_line
            ? extra_end(question->context, status, "the rest of a best line",
                        "the verb play follows it to the end")
            : extra_end(question->context, status, "the list of moves", "--moves N asks for it");
    text_add(out, extra.failed ? "" : text_string(&extra));
    return status;
}

static zm_status write_asked_moves(Question *question, const Answer *answer, Match **match,
                                   Text *out) {
    CLEANUP(text_free) Text asked = text_new(question->context);
    TRY(question_match(question, question->ranges.values, "--after or a list of moves", match));
    if (option_given(&question->options, &option_after))
        TRY(write_given_line(question, *match, &asked));
    if (option_given(&question->options, &option_every_move))
        TRY(solve_write_every_move(question, *match, &asked));
    else if (option_number(&question->options, &option_moves, 0))
        TRY(write_wins(question, answer, *match, &asked));
    TRY(text_status(&asked));
    text_add(out, text_string(&asked));
    return ZM_OK;
}

static zm_status write_moves(Question *question, const Answer *answer, ShownMoves shown,
                             Text *out) {
    const Options *options = &question->options;
    bool asked = option_first_given(options, OPTIONS(&option_after, &option_every_move)) ||
                 option_number(options, &option_moves, 0);
    if (!asked && option_given(options, &option_moves))
        return ZM_OK;
    CLEANUP(match_release) Match *match = NULL;
    zm_status status = asked ? write_asked_moves(question, answer, &match, out) : ZM_OK;
    if (solve_makes_room(question, status, &match))
        status = write_asked_moves(question, answer, &match, out);
    TRY(status);
    return write_extra_moves(question, answer, shown, &match, out);
}

zm_status solve_explain(Question *question, const Answer *answer, const Row *row) {
    Game *game = question->game;
    Text *out = &question->output.text;
    CLEANUP(text_free) Text how = text_new(question->context), basis = how;
    text_add(&basis, "Proved by ");
    ShownMoves shown = {.winning = game->lists_moves};
    if (game->ops->add_extra_moves)
        TRY(game->ops->add_extra_moves(game, question->ranges.values, &shown));
    TRY(game->ops->explain(game, question->ranges.values, answer, &how, &basis));
    text_add_char(&basis, '.');
    TRY(text_status(&how));
    TRY(text_status(&basis));
    write_headline(question, answer, out);
    text_add(out, how.length ? "\n" : "");
    write_paragraph(out, text_string(&how));
    TRY(write_moves(question, answer, shown, out));
    write_fields(row, out);
    text_add_char(out, '\n');
    write_paragraph(out, text_string(&basis));
    return text_status(out);
}
