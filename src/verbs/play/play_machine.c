/* A perfect contestant. The judge decides when a game is over, by printing `end`.
 *
 * Between its extra turns the contestant reads nothing, so it has to know where the judge stops:
 * at --move-limit, or else when a position repeats. If the judge has played on past a repetition,
 * it has a limit that we were not told. We then stop only if our own moves loop. */
#include "base/escape.h"
#include "positions/cases.h"
#include "question/line.h"
#include "question/protocol.h"
#include "verbs/play/play.h"

typedef struct MachinePlayer {
    Question *question;
    CaseReader *cases;
    Text *move;
    uint64_t most_visits; /* of any position of this game */
    bool input_ended;
} MachinePlayer;

static zm_status say(MachinePlayer *machine, const char *line) {
    Output *output = &machine->question->output;
    text_add(&output->text, line);
    text_add_char(&output->text, '\n');
    return output_flush(output);
}

static void note_visits(MachinePlayer *machine, const Match *match) {
    if (match->visits > machine->most_visits)
        machine->most_visits = match->visits;
}

/* Moves until the turn passes, or the judge may have ended the game. */
static zm_status take_turn(MachinePlayer *machine, Match *match, Winner side) {
    bool has_limit = option_given(&machine->question->options, &option_move_limit);
    note_visits(machine, match);
    uint64_t allowed = machine->most_visits < ENDLESS_VISITS ? 0 : machine->most_visits;
    while (!match->over && match->turn == side &&
           (has_limit || match->visits < allowed + ENDLESS_VISITS)) {
        TRY(context_poll(machine->cases->context));
        TRY(play_best_move(match, machine->move));
        note_visits(machine, match);
        TRY(say(machine, text_string(machine->move)));
    }
    return ZM_OK;
}

static zm_status play_judges_move(MachinePlayer *machine, Match *match, Winner side,
                                  const char *line) {
    Context *context = machine->cases->context;
    bool legal = false;
    if (match->cutoff)
        context_say(context, "--move-limit has ended the game, so the line must be " PROTOCOL_END
                             ": give both sides the same limit");
    else if (match->over || match->turn == side)
        context_say(context, "the game is over, so the line must be " PROTOCOL_END);
    else
        TRY(match->ops->play(match, line, &legal));
    if (legal)
        return ZM_OK;
    if (reader_line_number(machine->cases->reader) == 1)
        context_amend(context,
                      "%s (if that line has the parameters, leave them off the command line)",
                      context->error.message);
    return fail_in_cases(machine->cases, "the judge cannot play '%s': %s",
                         excerpt(line, strlen(line)).text, context->error.message);
}

static zm_status play_case(MachinePlayer *machine) {
    CLEANUP(match_release) Match *match = NULL;
    TRY(question_match(machine->question, machine->cases->values, "play", &match));
    Winner side;
    TRY(play_choose_side(machine->question, match, &side));
    TRY(say(machine, winner_name(side)));
    for (machine->most_visits = 0;;) {
        TRY(take_turn(machine, match, side));
        char *line;
        TRY(protocol_read_line(machine->cases->reader, &line));
        machine->input_ended = !line;
        if (!line || !strcasecmp(line, PROTOCOL_END))
            return ZM_OK;
        TRY(play_judges_move(machine, match, side, line));
    }
}

static bool takes_number_or_list(const Game *game) {
    return game->usual_form.count == 1 && !game->usual_form.parameters->depth &&
           game->other_form.count == 1 && game->other_form.parameters->depth;
}

/* A game such as paper-strip takes one number or a list, and the judge's first line tells which. */
static zm_status choose_form(MachinePlayer *machine) {
    const char *bytes = "";
    size_t size = 0, start = 0;
    for (size_t wanted = 1; size + 1 >= wanted && !strchr(bytes + start, '\n'); wanted++) {
        TRY(reader_peek(machine->cases->reader, wanted, &bytes, &size));
        start = strspn(bytes, " \t\n");
        wanted = size > wanted ? size : wanted;
    }
    const char *rest = bytes + start + strcspn(bytes + start, " \t\n");
    if (bytes[start] == '[' || !strchr("\n", rest[strspn(rest, " \t")]))
        game_take_form(machine->question->game, machine->question->game->other_form);
    return ZM_OK;
}

zm_status play_machine(Question *question) {
    /* The judge may allow more moves than the game's default does. */
    question_allow_endless_play(question);
    TRY(question_some_values(question));
    TRY(question_problem(question));
    Reader *reader;
    TRY(reader_open(question->context, NULL, &reader));
    CLEANUP(cases_close)
    CaseReader cases = cases_begin(&question->ranges, question->problem.layout, reader);
    CLEANUP(text_free) Text move = text_new(question->context);
    MachinePlayer machine = {.question = question, .cases = &cases, .move = &move};
    int64_t games = INT64_MAX;
    if (cases.layout)
        TRY(cases_read_count(&cases, &games));
    else if (cases.omitted && !ranges_missing(&question->ranges))
        return play_case(&machine);
    else if (takes_number_or_list(cases.game) && !question->assignment_count)
        TRY(choose_form(&machine));
    for (; games && !machine.input_ended; games--) {
        TRY(cases_read_line(&cases, &machine.input_ended));
        if (!machine.input_ended)
            TRY(play_case(&machine));
    }
    return ZM_OK;
}
