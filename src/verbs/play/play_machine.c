/* A perfect contestant. The judge decides when a game is over, by printing `end`.
 *
 * Nothing is read between extra turns, so there the contestant has to know where the judge stops:
 * at --move-limit, or else at a repetition. A judge that plays on past one has a limit that we were
 * not given. Then only a loop of our own moves makes us wait, as it would never end. */
#include "base/escape.h"
#include "positions/cases.h"
#include "question/line.h"
#include "question/protocol.h"
#include "verbs/play/play.h"

#include <inttypes.h>

typedef struct Machine {
    Question *question;
    CaseReader cases;
    Text move;
    uint64_t most_visits; /* of any position of this game */
    bool input_ended;
} Machine;

static zm_status say(Machine *machine, const char *line) {
    Output *output = &machine->question->output;
    text_add(&output->text, line);
    text_add_char(&output->text, '\n');
    return output_flush(output);
}

static void note_visits(Machine *machine, const Match *match) {
    if (match->visits > machine->most_visits)
        machine->most_visits = match->visits;
}

static zm_status move(Machine *machine, Match *match) {
    Context *context = machine->cases.context;
    text_cut(&machine->move, 0);
    TRY(context_poll(context));
    TRY(match->ops->best(match, &machine->move));
    TRY(play_own_move(context, match, &machine->move));
    note_visits(machine, match);
    return say(machine, text_string(&machine->move));
}

/* Moves until the turn passes, or the judge may have ended the game. */
static zm_status take_turn(Machine *machine, Match *match, Winner side) {
    bool has_limit = option_given(&machine->question->options, &option_move_limit);
    note_visits(machine, match);
    uint64_t allowed = machine->most_visits < ENDLESS_VISITS ? 0 : machine->most_visits;
    while (!match->over && match->turn == side &&
           (has_limit || match->visits < allowed + ENDLESS_VISITS))
        TRY(move(machine, match));
    return ZM_OK;
}

/* Gives the judge's next move, or NULL if the game is at its end. */
static zm_status hear(Machine *machine, char **line) {
    size_t length;
    do
        TRY(reader_line(machine->cases.reader, line, &length));
    while (*line && !*(*line = protocol_trim(*line)));
    machine->input_ended = !*line;
    if (*line && protocol_is_end(*line))
        *line = NULL;
    return ZM_OK;
}

static zm_status follow(Machine *machine, Match *match, Winner side, const char *line) {
    Context *context = machine->cases.context;
    const Reader *reader = machine->cases.reader;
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
    if (reader_line_number(reader) == 1)
        context_amend(context,
                      "%s (if that line has the parameters, leave them off the command line)",
                      context->error.message);
    return fail_input(context, "%s, line %" PRIu64 ": the judge cannot play '%s': %s",
                      reader_name(reader), reader_line_number(reader),
                      excerpt(line, strlen(line)).text, context->error.message);
}

static zm_status play_match(Machine *machine, Match *match) {
    Winner side;
    TRY(play_choose_side(machine->question, match, &side));
    TRY(say(machine, winner_name(side)));
    for (machine->most_visits = 0;;) {
        TRY(take_turn(machine, match, side));
        char *line;
        TRY(hear(machine, &line));
        if (!line)
            return ZM_OK;
        TRY(follow(machine, match, side, line));
    }
}

static zm_status play_case(Machine *machine) {
    Match *match;
    TRY(question_match(machine->question, machine->cases.values, "play", &match));
    zm_status status = play_match(machine, match);
    match->ops->close(match);
    return status;
}

/* A game such as paper-strip takes one number or a list, and the judge's first line tells which. */
static zm_status choose_form(Machine *machine) {
    const char *bytes = "";
    size_t size = 0, start = 0;
    for (size_t wanted = 1; size + 1 >= wanted && !strchr(bytes + start, '\n'); wanted++) {
        TRY(reader_peek(machine->cases.reader, wanted, &bytes, &size));
        start = strspn(bytes, " \t\n");
        wanted = size > wanted ? size : wanted;
    }
    const char *rest = bytes + start + strcspn(bytes + start, " \t\n");
    if (bytes[start] == '[' || !strchr("\n", rest[strspn(rest, " \t")]))
        machine->question->game->parameters = machine->question->game->list_form;
    return ZM_OK;
}

static zm_status play_cases(Machine *machine) {
    CaseReader *cases = &machine->cases;
    TRY(reader_open(cases->context, NULL, &cases->reader));
    if ((size_t)__builtin_popcountll(cases->omitted) == cases->game->parameter_count &&
        cases->omitted)
        return play_case(machine);
    if (cases->game->list_form && !machine->question->assignment_count)
        TRY(choose_form(machine));
    while (!machine->input_ended) {
        TRY(cases_read_line(cases, &machine->input_ended));
        if (!machine->input_ended)
            TRY(play_case(machine));
    }
    return ZM_OK;
}

zm_status play_machine(Question *question) {
    /* The judge may allow more moves than the game's default does. */
    question_allow_endless_play(question);
    TRY(question_some_values(question));
    Machine machine = {.question = question,
                       .cases = {.context = question->context,
                                 .game = question->game,
                                 .omitted = question->ranges.bound},
                       .move = text_new(question->context)};
    memcpy(machine.cases.values, question->ranges.values, sizeof question->ranges.values);
    zm_status status = play_cases(&machine);
    cases_free(&machine.cases);
    reader_close(machine.cases.reader);
    text_free(&machine.move);
    return status;
}
