/* A game against a person, at a terminal or through a pipe. */
#include "base/escape.h"
#include "base/number.h"
#include "question/line.h"
#include "question/protocol.h"
#include "question/row.h"
#include "verbs/play/play.h"

enum { DEFAULT_MOVES = 60 };

typedef struct Dialogue {
    Question *question;
    const Game *game;
    Game named; /* a copy, whose players are the person and the solver */
    Match *match;
    Reader *reader; /* NULL where the host reads a person's lines */
    Text *out, line;
    Winner person;
    MoveFilter filter;
    uint64_t moves_made;     /* by the person */
    bool is_shown, has_quit; /* whether this position was shown; whether the person is gone */
} Dialogue;

static void write_move_made(Dialogue *dialogue, const char *who, const char *move) {
    text_add(dialogue->out, who);
    escape_terminal(dialogue->out, move, false);
    text_add(dialogue->out, ".\n");
}

static zm_status show_board(Dialogue *dialogue) {
    dialogue->is_shown = true;
    text_add_char(dialogue->out, '\n');
    return dialogue->match->ops->draw(dialogue->match, dialogue->out);
}

static zm_status show_help(Dialogue *dialogue) {
    text_format(dialogue->out,
                "A move is %s\n"
                "Or type hint, moves (each with its result), undo, board, help or quit.\n",
                dialogue->match->move_form);
    return ZM_OK;
}

static zm_status show_hint(Dialogue *dialogue) {
    Match *match = dialogue->match;
    Evaluation after;
    TRY(play_best_move(dialogue->match, &dialogue->line));
    TRY(match->ops->evaluate(match, &after));
    bool lost = after.known && after.winner == other_side(dialogue->person);
    text_add(dialogue->out, lost ? "No move saves you. To resist, play " : "Play ");
    escape_terminal(dialogue->out, text_string(&dialogue->line), false);
    text_add(dialogue->out, ": then ");
    write_evaluation(dialogue->out, &dialogue->named, &after);
    text_add(dialogue->out, ".\n");
    return match->ops->undo(match);
}

static zm_status list_moves(Dialogue *dialogue, int64_t most) {
    MoveLines lines = {dialogue->out, &dialogue->named, .most = (uint64_t)most, .at_prompt = true};
    return dialogue->match->ops->moves(dialogue->match, dialogue->filter, write_listed_move,
                                       &lines);
}

static zm_status show_moves(Dialogue *dialogue) {
    return list_moves(dialogue,
                      option_number(&dialogue->question->options, &option_moves, DEFAULT_MOVES));
}

/* Takes what follows the word in "moves N". */
static zm_status show_more_moves(Dialogue *dialogue, const char *number) {
    int64_t most;
    number += strspn(number, " ");
    if (number_parse(number, strlen(number), &most) == NUMBER_OK && most > 0)
        return list_moves(dialogue, most);
    text_add(dialogue->out, "Try again: moves takes the most moves to list, as in  moves 200\n");
    return ZM_OK;
}

static zm_status undo(Dialogue *dialogue) {
    if (!dialogue->moves_made) {
        text_add(dialogue->out, "You have made no move to take back.\n");
        return ZM_OK;
    }
    do
        TRY(dialogue->match->ops->undo(dialogue->match));
    while (dialogue->match->turn != dialogue->person);
    dialogue->moves_made--;
    dialogue->is_shown = false;
    text_add(dialogue->out, "Your last move is taken back.\n");
    return ZM_OK;
}

static zm_status quit(Dialogue *dialogue) {
    dialogue->has_quit = true;
    return ZM_OK;
}

/* A line that is both a move and a command is taken as the move. */
static zm_status take_line(Dialogue *dialogue, const char *line) {
    static const struct {
        const char *name;
        zm_status (*run)(Dialogue *dialogue);
    } commands[] = {{"hint", show_hint}, {"moves", show_moves}, {"undo", undo},
                    {"quit", quit},      {"exit", quit},        {"board", show_board},
                    {"help", show_help}, {"?", show_help}};
    bool legal;
    TRY(dialogue->match->ops->play(dialogue->match, line, &legal));
    if (legal) {
        dialogue->moves_made++;
        dialogue->is_shown = false;
        if (dialogue->reader)
            write_move_made(dialogue, "You play ", line);
        return ZM_OK;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcasecmp(line, commands[i].name))
            return commands[i].run(dialogue);
    if (!strncasecmp(line, "moves ", strlen("moves ")))
        return show_more_moves(dialogue, line + strlen("moves "));
    text_add(dialogue->out, "Try again: ");
    escape_terminal(dialogue->out, dialogue->game->context->error.message, false);
    text_add_char(dialogue->out, '\n');
    return ZM_OK;
}

/* Gives NULL at the end of the input. */
static zm_status read_line(Dialogue *dialogue, char **line) {
    Context *context = dialogue->game->context;
    size_t length;
    if (dialogue->reader)
        return reader_line(dialogue->reader, line, &length);
    const Host *host = &context->budget->host;
    const char *typed = host->prompt(host->prompt_user, "Your move: ");
    TRY(context_poll(context));
    text_add(dialogue->out, typed ? "" : "\n");
    text_cut(&dialogue->line, 0);
    text_format(&dialogue->line, "%s\n", typed ? typed : "");
    *line = typed ? dialogue->line.bytes : NULL;
    return text_status(&dialogue->line);
}

static zm_status person_turn(Dialogue *dialogue) {
    if (!dialogue->is_shown)
        TRY(show_board(dialogue));
    TRY(output_flush(&dialogue->question->output));
    char *line;
    TRY(read_line(dialogue, &line));
    if (!line)
        return quit(dialogue);
    line = protocol_trim(line);
    return *line ? take_line(dialogue, line) : ZM_OK;
}

static zm_status solver_turn(Dialogue *dialogue) {
    TRY(context_poll(dialogue->game->context));
    TRY(play_best_move(dialogue->match, &dialogue->line));
    dialogue->is_shown = false;
    write_move_made(dialogue, "Zermelo plays ", text_string(&dialogue->line));
    return output_drain(&dialogue->question->output);
}

static zm_status write_opening(Dialogue *dialogue) {
    const Game *game = dialogue->game;
    Evaluation evaluation;
    TRY(dialogue->match->ops->evaluate(dialogue->match, &evaluation));
    text_format(dialogue->out, "You are %s, and Zermelo is %s. With best play, ",
                side_text(game, dialogue->person, false).text,
                side_text(game, other_side(dialogue->person), false).text);
    write_evaluation(dialogue->out, &dialogue->named, &evaluation);
    text_add(dialogue->out, ".\n");
    return show_help(dialogue);
}

static zm_status write_ending(Dialogue *dialogue) {
    Evaluation evaluation;
    TRY(dialogue->match->ops->evaluate(dialogue->match, &evaluation));
    if (!dialogue->has_quit)
        TRY(show_board(dialogue));
    text_add(dialogue->out, dialogue->has_quit ? "The game is left unfinished. With best play, "
                                               : "The game is over: ");
    write_evaluation(dialogue->out, &dialogue->named, &evaluation);
    text_add(dialogue->out, ".\n");
    return ZM_OK;
}

static zm_status play_to_end(Dialogue *dialogue) {
    Context *context = dialogue->game->context;
    Winner solver;
    TRY(play_choose_side(dialogue->question, dialogue->match, &solver));
    dialogue->person = other_side(solver);
    dialogue->named.players[dialogue->person] = "your side";
    dialogue->named.players[solver] = "Zermelo";
    if (!context->budget->host.prompt)
        TRY(reader_open(context, NULL, &dialogue->reader));
    TRY(write_opening(dialogue));
    while (!dialogue->match->over && !dialogue->has_quit)
        TRY(dialogue->match->turn == solver ? solver_turn(dialogue) : person_turn(dialogue));
    return write_ending(dialogue);
}

zm_status play_person(Question *question) {
    TRY(question_position(question));
    Dialogue dialogue = {.question = question,
                         .game = question->game,
                         .named = *question->game,
                         .out = &question->output.text,
                         .line = text_new(question->context)};
    TRY(question_move_filter(question, &dialogue.filter));
    TRY(question_match(question, question->ranges.values, "play", &dialogue.match));
    zm_status status = play_to_end(&dialogue);
    match_release(&dialogue.match);
    reader_close(dialogue.reader);
    text_free(&dialogue.line);
    return status;
}
