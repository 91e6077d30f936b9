/* The verb solve, for one position. */
#include "verbs/solve/solve.h"

#include "base/extra.h"
#include "question/line.h"
#include "verbs/verbs.h"

const Option option_after = {TAKES(TEXT, "after", "'MOVE;MOVE'"), .help = "play these moves first"};
const Option option_every_move = {.name = "every-move",
                                  .help = "list every legal move, with the result after it"};

static bool asks_for_moves(const Question *question) {
    return option_first_given(&question->options,
                              OPTIONS(&option_after, &option_moves, &option_every_move));
}

bool solve_makes_room(Question *question, zm_status status, Match **match) {
    Game *game = question->game;
    if (!game->ops->forget || !extra_may_have_caused(question->context, status))
        return false;
    match_release(match);
    game->ops->forget(game);
    return true;
}

/* Adds what --after, --moves and --every-move ask for. The caller frees `moves`. */
static zm_status add_match_cells(Question *question, Match **match, Row *row, Value *moves) {
    const Options *options = &question->options;
    const char *after = option_text(options, &option_after);
    bool lists_all = option_given(options, &option_every_move), has_more = false;
    LineReport report;
    TRY(question_match(question, question->ranges.values, "--after or a list of moves", match));
    if (after)
        TRY(line_play(question->game, *match, after, NULL, &report));
    if (lists_all)
        TRY(solve_list_every_move(question, *match, moves, &has_more));
    else if (option_given(options, &option_moves))
        TRY(list_winning_moves(question->context, *match,
                               (uint64_t)option_number(options, &option_moves, 0), moves));
    if (after) {
        row_add(row, "winner_after",
                report.end.known ? value_text(winner_name(report.end.winner)) : value_none());
        row_add(row, "mistake",
                report.first_mistake ? value_integer(report.first_mistake) : value_none());
    }
    if (lists_all) {
        row_add(row, "every_move", *moves);
        row_add(row, "more_moves", value_truth(has_more));
    } else if (option_given(options, &option_moves)) {
        row_add(row, "moves", *moves);
    }
    return ZM_OK;
}

static zm_status give_row(Question *question, const Answer *answer, Row *row) {
    Value moves = value_none();
    Figures figures;
    TRY(question_figures(question, &figures));
    row_add(row, "method", value_text(method_name(answer->method)));
    /* For people, the explanation has already played those moves. */
    if (!output_is_for_people(&question->output) && asks_for_moves(question)) {
        CLEANUP(match_release) Match *match = NULL;
        zm_status status = add_match_cells(question, &match, row, &moves);
        if (solve_makes_room(question, status, &match))
            status = add_match_cells(question, &match, row, &moves);
        TRY(status);
    }
    row_add_figures(row, &figures);
    zm_status status = output_result(&question->output, row->names, row->cells, row->count);
    value_free(question->context, &moves);
    return status;
}

static zm_status find_answer(Question *question, Answer *answer, Row *row) {
    Game *game = question->game;
    const Value *values = question->ranges.values;
    const char *fields = option_text(&question->options, &option_fields);
    FieldSet wanted;
    TRY(row_choose(row, game, fields, game->offered & ~NAMED_FIELDS, &wanted));
    wanted = fields ? wanted : game->detailed;
    game->cuts_forms = output_is_for_people(&question->output);
    TRY(question_prepare(question, wanted));
    TRY(game->ops->solve(game, values, wanted, answer));
    if (question->certificate) /* while no extra work has taken any memory */
        TRY(game->ops->certify(game, values, question->certificate));
    if (!fields && game->ops->add_extra_fields)
        TRY(game->ops->add_extra_fields(game, values, answer));
    row_fill(row, values, answer);
    return ZM_OK;
}

static zm_status solve_position(Question *question) {
    bool for_people = output_is_for_people(&question->output);
    Answer answer = {0};
    Row row;
    TRY(question_position(question));
    if (option_given(&question->options, &option_certificate) && !question->game->ops->certify)
        return fail_input(question->context, "%s has no certificates: drop --certificate",
                          question->game->name);
    TRY(question_open_certificate(question));
    TRY(find_answer(question, &answer, &row));
    if (for_people)
        TRY(solve_explain(question, &answer, &row));
    TRY(give_row(question, &answer, &row));
    if (for_people)
        TRY(question_note_figures(question));
    TRY(text_status(&question->output.text));
    return question->certificate ? safe_file_commit(question->certificate) : ZM_OK;
}

static zm_status run_solve(Question *question) {
    TRY(option_excludes(question->context, &question->options, &option_cases,
                        OPTIONS(&option_after, &option_every_move, &option_certificate)));
    TRY(option_needs(question->context, &question->options, &option_layout, &option_cases));
    TRY(option_needs(question->context, &question->options, &option_answer, &option_cases));
    /* Otherwise the limit stays, so that a best line ends where it starts to repeat. */
    if (asks_for_moves(question))
        question_allow_endless_play(question);
    if (option_given(&question->options, &option_cases))
        return solve_cases(question);
    zm_status status = solve_position(question);
    if (status != ZM_OK)
        text_cut(&question->output.text, 0);
    return status;
}

const Verb verb_solve = {
    .name = "solve",
    .summary = "who wins a position, by which moves, and how that is known",
    .usage = "GAME NAME=VALUE ... [OPTION ...]",
    .examples = "zermelo solve paper-strip n=6\n"
                "zermelo solve catch-me n=64 m=64 a=2 b=2 --method search\n"
                "zermelo solve nim heaps=3,4,5 --json\n"
                "zermelo solve paper-strip n=6 --after 2  # was that move a mistake?\n"
                "zermelo solve tic-tac-toe --every-move\n"
                "echo 2 1 98 | zermelo solve dot --cases  # a judge's input",
    .about = "Names the winner under best play, then tells how to win, and then how that is known. "
             "With --json it prints one object: the parameters, the fields and the method.\n"
             "With --every-move it lists each legal move, after those of --after, with the winner "
             "and the plies or the score. Costly plies are left out unless --fields names them.\n"
             "With --cases it reads t and then t cases from standard input. A case has the "
             "parameters that are not on the command line, in their declared order. A list is its "
             "length and then its items; write heaps=- for cases that are sums of heaps. --layout "
             "states another form of input, and --answer what to print for a case. With "
             "--moves N, up to N winning moves follow each answer, one a line.",
    .options =
        OPTIONS(&option_cases, &option_layout, &option_answer, &option_after, &option_every_move,
                &option_moves, &option_certificate, &option_fields, &option_json, &option_stats),
    .takes_game_options = true,
    .run = run_solve};
