/* The verb play. */
#include "verbs/play/play.h"

#include "verbs/verbs.h"

zm_status play_choose_side(const Question *question, Match *match, Winner *out) {
    Evaluation evaluation;
    TRY(match->ops->evaluate(match, &evaluation));
    Winner best =
        evaluation.known && evaluation.winner == WINNER_SECOND ? WINNER_SECOND : WINNER_FIRST;
    *out = (Winner)option_number(&question->options, OPTION_SIDE, best);
    return ZM_OK;
}

static zm_status run_play(Question *question) {
    TRY(option_excludes(question->context, &question->options, OPTION_MACHINE, OPT(MOVES)));
    return option_given(&question->options, OPTION_MACHINE) ? play_machine(question)
                                                            : play_person(question);
}

const Verb verb_play = {
    .name = "play",
    .summary = "a game against perfect play",
    .usage = "GAME [NAME=VALUE ...] [OPTION ...]",
    .examples = "zermelo play paper-strip n=12\n"
                "zermelo play catch-me n=6 m=6 a=2 b=3 --side first  # you run\n"
                "zermelo play catch-me --machine  # a perfect contestant",
    .about = "You type a move, or one of hint, moves, undo, board, help and quit. The solver "
             "takes the winning side unless --side gives it the other. It hurries when it is "
             "winning, and resists as long as it can when it is losing.\n"
             "With --machine it is the contestant of the line protocol, which  zermelo judge "
             "--help  describes. Each game starts with a line of the parameters that are not on "
             "the command line. If all are there, it plays one game.",
    .options = OPT(SIDE) | OPT(MACHINE) | OPT(MOVE_LIMIT) | OPT(MOVES) | GAME_OPTIONS,
    .run = run_play};
