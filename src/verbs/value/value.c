/* The verb value: the calculator. */
#include "base/escape.h"
#include "base/extra.h"
#include "forms/thermograph.h"
#include "games/value_fields.h"
#include "question/row.h"
#include "verbs/value/picture.h"
#include "verbs/verbs.h"

enum { SHOWN_MOVES = 10, SHOWN_OPTION = 60 };

static const char *const player_names[] = {"Left", "Right"};

/* One player's winning moves: lines for people, or else a JSON list. */
typedef struct Wins {
    const Sum *sum;
    Text text;
    size_t count;
    bool is_known;
} Wins;

typedef struct Report {
    Sum sum;
    ValueTexts texts;
    Wins wins[2];
    Text walls;
} Report;

static void report_free(Report *report) {
    sum_free(&report->sum);
    value_texts_free(&report->texts);
    text_free(&report->wins[LEFT].text);
    text_free(&report->wins[RIGHT].text);
    text_free(&report->walls);
}

static zm_status add_win(void *user, size_t term, const char *move, bool is_named) {
    Wins *wins = user;
    const Summand *summand = &wins->sum->terms[term].summand;
    if (!output_is_for_people(&wins->sum->question->output)) {
        const char *const names[] = {"term", is_named ? "move" : "to"};
        const Value cells[] = {value_integer(term + 1), value_text(move)};
        text_add(&wins->text, wins->count ? "," : "");
        write_json_object(&wins->text, names, cells, COUNT_OF(cells));
    } else if (wins->count < SHOWN_MOVES) {
        text_format(
            &wins->text, "  in term %zu, %s: %s", term + 1,
            excerpt(wins->sum->source.bytes + summand->start, summand->end - summand->start).text,
            is_named ? "" : "to ");
        escape_terminal(&wins->text, move, false);
        text_add_char(&wins->text, '\n');
    }
    wins->count++;
    return text_status(&wins->text);
}

static zm_status list_wins(Sum *sum, Player player, Wins *wins) {
    bool for_people = output_is_for_people(&sum->question->output);
    text_add(&wins->text, for_people ? "" : "[");
    TRY(sum_winning_moves(sum, player, for_people ? SHOWN_OPTION : SIZE_MAX, add_win, wins));
    text_add(&wins->text, for_people ? "" : "]");
    wins->is_known = !wins->text.failed;
    return text_status(&wins->text);
}

/* A lone value needs no moves, since its form shows its options. */
static zm_status find_wins(Report *report) {
    Sum *sum = &report->sum;
    Context *context = sum->question->context;
    if (sum->count == 1 && !sum->terms->position)
        return ZM_OK;
    for (Player player = LEFT; player <= RIGHT; player++) {
        extra_begin(context);
        TRY(extra_end(context, list_wins(sum, player, &report->wins[player]),
                      "a list of winning moves",
                      "the outcome of the sum after a move tells whether it wins"));
    }
    return ZM_OK;
}

static void write_for_people(const Report *report, const Row *row, Text *out) {
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i].kind != VALUE_NONE)
            write_field(out, row->fields[i], &row->cells[i]);
    for (Player player = LEFT; player <= RIGHT; player++) {
        const Wins *wins = &report->wins[player];
        if (!wins->is_known)
            continue;
        text_format(out, "\nMoving first, %s %s\n%s", player_names[player],
                    wins->count ? "wins by moving:" : "loses.", text_string(&wins->text));
        if (wins->count > SHOWN_MOVES)
            text_format(out, "  and in %zu more ways, which --json lists\n",
                        wins->count - SHOWN_MOVES);
    }
}

/* {"left":[[VALUE,TEMPERATURE],...],"right":...} */
static zm_status write_walls(const Sum *sum, Text *out) {
    Thermograph graph = form_thermograph(sum->forms, sum->value);
    TRY(forms_status(sum->forms));
    for (Player player = LEFT; player <= RIGHT; player++) {
        const Wall *wall = &graph.walls[player];
        text_add(out, player ? "],\"right\":[" : "{\"left\":[");
        for (size_t i = 0; i < wall->count; i++) {
            text_add(out, i ? ",[\"" : "[\"");
            dyadic_write(out, wall->corners[i].value);
            text_add(out, "\",\"");
            dyadic_write(out, wall->corners[i].temperature);
            text_add(out, "\"]");
        }
    }
    text_add(out, "]}");
    return text_status(out);
}

static zm_status add_details(Report *report, Row *row) {
    static const char *const names[] = {"left_moves", "right_moves"};
    TRY(write_walls(&report->sum, &report->walls));
    row_add(row, "thermograph", value_spelt(VALUE_OBJECT, report->walls.bytes));
    for (Player player = LEFT; player <= RIGHT; player++) {
        const Wins *wins = &report->wins[player];
        row_add(row, names[player],
                wins->is_known ? value_spelt(VALUE_OBJECT, wins->text.bytes) : value_none());
    }
    return ZM_OK;
}

static zm_status run_value(Question *question) {
    Context *context = question->context;
    const Text empty = text_new(context);
    CLEANUP(report_free)
    Report report = {
        .sum = {.question = question, .source = empty},
        .wins = {{.sum = &report.sum, .text = empty}, {.sum = &report.sum, .text = empty}},
        .walls = empty};
    if (picture_is_wanted(question))
        return picture_answer(&report.sum);
    const char *fields = option_text(&question->options, &option_fields);
    bool for_people = output_is_for_people(&question->output);
    const Game calculator = {.context = context, .name = "an expression", .offered = VALUE_FIELDS};
    Row row;
    FieldSet wanted;
    Answer answer = {0};
    TRY(row_choose(&row, &calculator, fields, VALUE_FIELDS, &wanted));
    TRY(sum_read(&report.sum));
    TRY(value_fields_set(context, report.sum.forms, report.sum.value, wanted,
                         for_people ? LONGEST_KEPT_FORM : SIZE_MAX, &report.texts, &answer));
    if (fields && wanted & ~answer.known)
        return fail_input(context, "value: this game " NOT_ALL_SMALL);
    row_fill(&row, NULL, &answer);
    if (!fields)
        TRY(find_wins(&report));
    if (for_people)
        write_for_people(&report, &row, &question->output.text);
    else if (!fields)
        TRY(add_details(&report, &row));
    return output_result(&question->output, row.names, row.cells, row.count);
}

const Verb verb_value = {
    .name = "value",
    .summary = "a game's canonical form, temperature and more",
    .usage = "EXPRESSION [OPTION ...]",
    .examples = "zermelo value '{3||2|1} + ^* - 1/4'\n"
                "zermelo value 'cool({2|-1}, 1/2)' --json\n"
                "zermelo value '{5|2||0|-1}' -o hot.svg  # its thermograph\n"
                "zermelo value 'domineering(rows=3, columns=4) + clobber(board=xoxo) - *'",
    .about =
        "Gives the canonical form of an expression, with its outcome, stops, mean, temperature, "
        "atomic weight and birthday. For a sum or a position it also gives each side's winning "
        "moves. Player 1 is Left.\n"
        "A value is written as in Winning Ways: 3/4, *2, ^, ^^*, v3, ^[4], ^<2>, +-1, Tiny(2), "
        "Miny(2), {1,*|0} or {3||2|1}. A position of any game is GAME(NAME=VALUE, ...). "
        "Combine them with +, -, 3 * G, cool(G, t) and heat(G, t). To compare two games, take "
        "the outcome of their difference.",
    .operands = OPERANDS_EXPRESSION,
    .options = OPTIONS(&option_fields, &option_json, &option_thermograph, PICTURE_OPTIONS),
    .run = run_value};
