/* A game against a person, at a terminal or through a pipe. */
#include "base/escape.h"
#include "io/reader.h"
#include "question/line.h"
#include "question/protocol.h"
#include "question/row.h"
#include "verbs/play/play.h"

enum { DEFAULT_MOVES = 60, MOVE_COLUMN = 10 };

typedef struct Sitting {
    Question *question;
    const Game *game;
    Match *match;
    Reader *reader; /* NULL where the host reads a person's lines */
    Text *out, line;
    Winner person;
    uint64_t moves_made; /* by the person */
    bool drawn, left;    /* whether this position was shown; whether the person is gone */
} Sitting;

static void write_result(Sitting *sitting, const Evaluation *evaluation) {
    Game named = *sitting->game;
    named.players[sitting->person] = "your side";
    named.players[other_side(sitting->person)] = "Zermelo";
    write_evaluation(sitting->out, &named, evaluation);
}

static zm_status show_board(Sitting *sitting) {
    sitting->drawn = true;
    text_add_char(sitting->out, '\n');
    return sitting->match->ops->draw(sitting->match, sitting->out);
}

static zm_status show_help(Sitting *sitting) {
    text_format(sitting->out,
                "A move is %s\n"
                "Or type hint, moves (each with its result), undo, board, help or quit.\n",
                sitting->match->move_form);
    return ZM_OK;
}

/* Plays a best move, whose text is left in `line`. */
static zm_status play_best(Sitting *sitting) {
    text_cut(&sitting->line, 0);
    TRY(sitting->match->ops->best(sitting->match, &sitting->line));
    return play_own_move(sitting->game->context, sitting->match, &sitting->line);
}

static zm_status show_hint(Sitting *sitting) {
    Match *match = sitting->match;
    Evaluation after;
    TRY(play_best(sitting));
    TRY(match->ops->evaluate(match, &after));
    bool lost = after.known && after.winner == other_side(sitting->person);
    text_add(sitting->out, lost ? "No move saves you. To resist, play " : "Play ");
    escape_terminal(sitting->out, text_string(&sitting->line), false);
    text_add(sitting->out, ": then ");
    write_result(sitting, &after);
    text_add(sitting->out, ".\n");
    return match->ops->undo(match);
}

typedef struct Listing {
    Sitting *sitting;
    int64_t left;
} Listing;

static bool list_move(void *user, const Move *move) {
    Listing *listing = user;
    Text *out = listing->sitting->out;
    if (!listing->left--) {
        text_add(out, "  ... and more, which --moves N lists\n");
        return false;
    }
    text_add(out, "  ");
    size_t start = out->length;
    escape_terminal(out, move->text, false);
    size_t width = out->length - start;
    text_repeat(out, ' ', width + 2 < MOVE_COLUMN ? MOVE_COLUMN - width : 2);
    write_result(listing->sitting, &move->after);
    if (move->gloss && *move->gloss) {
        text_add(out, "  (");
        escape_terminal(out, move->gloss, false);
        text_add_char(out, ')');
    }
    text_add_char(out, '\n');
    return !out->failed;
}

static zm_status show_moves(Sitting *sitting) {
    Listing listing = {sitting,
                       option_number(&sitting->question->options, &option_moves, DEFAULT_MOVES)};
    return sitting->match->ops->moves(sitting->match, MOVES_ALL, list_move, &listing);
}

static zm_status undo(Sitting *sitting) {
    if (!sitting->moves_made) {
        text_add(sitting->out, "You have made no move to take back.\n");
        return ZM_OK;
    }
    do
        TRY(sitting->match->ops->undo(sitting->match));
    while (sitting->match->turn != sitting->person);
    sitting->moves_made--;
    sitting->drawn = false;
    text_add(sitting->out, "Your last move is taken back.\n");
    return ZM_OK;
}

static zm_status quit(Sitting *sitting) {
    sitting->left = true;
    return ZM_OK;
}

/* A move goes before a command of the same name. */
static zm_status obey(Sitting *sitting, const char *line) {
    static const struct {
        const char *name;
        zm_status (*run)(Sitting *sitting);
    } commands[] = {{"hint", show_hint}, {"moves", show_moves}, {"undo", undo},
                    {"quit", quit},      {"exit", quit},        {"board", show_board},
                    {"help", show_help}, {"?", show_help}};
    bool legal;
    TRY(sitting->match->ops->play(sitting->match, line, &legal));
    if (legal) {
        sitting->moves_made++;
        sitting->drawn = false;
        if (sitting->reader) {
            text_add(sitting->out, "You play ");
            escape_terminal(sitting->out, line, false);
            text_add(sitting->out, ".\n");
        }
        return ZM_OK;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcasecmp(line, commands[i].name))
            return commands[i].run(sitting);
    text_add(sitting->out, "Try again: ");
    escape_terminal(sitting->out, sitting->game->context->error.message, false);
    text_add_char(sitting->out, '\n');
    return ZM_OK;
}

/* Gives NULL at the end of the input. */
static zm_status read_line(Sitting *sitting, char **line) {
    Context *context = sitting->game->context;
    size_t length;
    if (sitting->reader)
        return reader_line(sitting->reader, line, &length);
    const Host *host = &context->budget->host;
    const char *typed = host->prompt(host->prompt_user, "Your move: ");
    TRY(context_poll(context));
    text_add(sitting->out, typed ? "" : "\n");
    text_cut(&sitting->line, 0);
    text_format(&sitting->line, "%s\n", typed ? typed : "");
    *line = typed ? sitting->line.bytes : NULL;
    return text_status(&sitting->line);
}

static zm_status person_turn(Sitting *sitting) {
    if (!sitting->drawn)
        TRY(show_board(sitting));
    TRY(output_flush(&sitting->question->output));
    char *line;
    TRY(read_line(sitting, &line));
    if (!line)
        return quit(sitting);
    line = protocol_trim(line);
    return *line ? obey(sitting, line) : ZM_OK;
}

static zm_status solver_turn(Sitting *sitting) {
    TRY(context_poll(sitting->game->context));
    TRY(play_best(sitting));
    sitting->drawn = false;
    text_add(sitting->out, "Zermelo plays ");
    escape_terminal(sitting->out, text_string(&sitting->line), false);
    text_add(sitting->out, ".\n");
    return output_drain(&sitting->question->output);
}

static zm_status greet(Sitting *sitting) {
    const Game *game = sitting->game;
    Evaluation evaluation;
    TRY(sitting->match->ops->evaluate(sitting->match, &evaluation));
    text_format(sitting->out, "You are %s, and Zermelo is %s. With best play, ",
                side_text(game, sitting->person, false).text,
                side_text(game, other_side(sitting->person), false).text);
    write_result(sitting, &evaluation);
    text_add(sitting->out, ".\n");
    return show_help(sitting);
}

static zm_status bid_farewell(Sitting *sitting) {
    Evaluation evaluation;
    TRY(sitting->match->ops->evaluate(sitting->match, &evaluation));
    if (!sitting->left)
        TRY(show_board(sitting));
    text_add(sitting->out, sitting->left ? "The game is left unfinished. With best play, "
                                         : "The game is over: ");
    write_result(sitting, &evaluation);
    text_add(sitting->out, ".\n");
    return ZM_OK;
}

static zm_status sit(Sitting *sitting) {
    Context *context = sitting->game->context;
    Winner solver;
    TRY(play_choose_side(sitting->question, sitting->match, &solver));
    sitting->person = other_side(solver);
    if (!context->budget->host.prompt)
        TRY(reader_open(context, NULL, &sitting->reader));
    TRY(greet(sitting));
    while (!sitting->match->over && !sitting->left)
        TRY(sitting->match->turn == solver ? solver_turn(sitting) : person_turn(sitting));
    return bid_farewell(sitting);
}

zm_status play_person(Question *question) {
    TRY(question_position(question));
    Sitting sitting = {.question = question,
                       .game = question->game,
                       .out = &question->output.text,
                       .line = text_new(question->context)};
    TRY(question_match(question, question->ranges.values, "play", &sitting.match));
    zm_status status = sit(&sitting);
    sitting.match->ops->close(sitting.match);
    reader_close(sitting.reader);
    text_free(&sitting.line);
    return status;
}
