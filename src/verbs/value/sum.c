#include "verbs/value/sum.h"

#include "base/memory.h"
#include "base/slice.h"
#include "base/word_list.h"
#include "games/catalogue.h"

void sum_free(Sum *sum) {
    Context *context = sum->question->context;
    while (sum->latest) {
        GameTerm *term = sum->latest;
        sum->latest = term->earlier;
        ranges_free(&term->ranges);
        game_close(term->game);
        text_free(&term->words);
        memory_free(context, term);
    }
    memory_free(context, sum->terms);
    forms_release(&sum->forms);
    text_free(&sum->source);
}

/* A value runs up to the commas or blanks before the next NAME=, so a list needs no brackets. */
static char *end_of_value(char *at) {
    for (bool is_quoted = false; *at; at++) {
        const char *next = at + strspn(at, ", \t\r\n");
        if (!is_quoted && next > at && (!*next || assigned_name_length(next)))
            break;
        is_quoted ^= *at == '"';
    }
    return at;
}

/* Cuts the text into assignments. */
static zm_status split_arguments(Context *context, const char *game, char *at, Assignment *out,
                                 size_t *count) {
    for (*count = 0; *(at += strspn(at, ", \t\r\n")); ++*count) {
        size_t length = assigned_name_length(at);
        if (!length || *count == MAX_PARAMETERS)
            return fail_input(context,
                              "%s: '%s' is no parameter: write each as NAME=VALUE, with no blanks "
                              "around the =",
                              excerpt(game, strlen(game)).text, excerpt(at, strlen(at)).text);
        out[*count] = (Assignment){.name = at, .text = at + length + 1};
        at[length] = '\0';
        at = end_of_value(at + length + 1);
        if (*at)
            *at++ = '\0';
    }
    return ZM_OK;
}

static zm_status open_term(Sum *sum, GameTerm *term, const char *name, const char *arguments) {
    Context *context = sum->question->context;
    Assignment assignments[MAX_PARAMETERS];
    Question asked = {.context = context, .verb = sum->question->verb, .assignments = assignments};
    term->words = text_new(context);
    text_add_bytes(&term->words, name, strlen(name) + 1);
    text_add(&term->words, arguments);
    TRY(text_status(&term->words));
    TRY(split_arguments(context, name, term->words.bytes + strlen(name) + 1, assignments,
                        &asked.assignment_count));
    asked.operands = &(const char *){term->words.bytes};
    asked.operand_count = 1;
    zm_status status = question_some_values(&asked);
    Game *game = term->game = asked.game;
    term->ranges = asked.ranges;
    TRY(status);
    size_t missing = (size_t)__builtin_ctzll(~term->ranges.bound);
    if (missing >= game->parameter_count)
        return ZM_OK;
    return fail_input(context, "%s needs %s: add %s=VALUE between its brackets", game->name,
                      game->parameters[missing].name, game->parameters[missing].name);
}

static zm_status find_nimber(Sum *sum, const GameTerm *term, Form *out) {
    Game *game = term->game;
    Answer answer = {0};
    if (game->offered & FIELD_BIT(FIELD_NIM))
        TRY(game->ops->solve(game, term->ranges.values, FIELD_BIT(FIELD_NIM), &answer));
    if (!answer_has(&answer, FIELD_NIM))
        return fail_input(game->context,
                          "%s has no values, since it does not simply end when the player to move "
                          "is stuck: use solve",
                          game->name);
    *out = form_of_plain(sum->forms, (Plain){.star = (int64_t)answer_integer(&answer, FIELD_NIM)});
    return forms_status(sum->forms);
}

static zm_status read_position(void *user, const char *name, const char *arguments, Form *out) {
    Sum *sum = user;
    GameTerm *term = memory_new(sum->question->context, 1, sizeof *term);
    if (!term)
        return ZM_LIMIT;
    term->earlier = sum->latest;
    sum->latest = term;
    TRY(open_term(sum, term, name, arguments));
    const GameOps *ops = term->game->ops;
    return ops->value ? ops->value(term->game, term->ranges.values, sum->forms, out)
                      : find_nimber(sum, term, out);
}

static zm_status add_summand(void *user, const Summand *summand) {
    Sum *sum = user;
    TRY(memory_grow(sum->question->context, &sum->terms, &sum->room, sum->count + 1, sizeof(Term)));
    sum->terms[sum->count++] = (Term){*summand, summand->is_position ? sum->latest : NULL};
    return ZM_OK;
}

zm_status sum_read(Sum *sum) {
    const Question *question = sum->question;
    sum->source = text_new(question->context);
    if (!question->operand_count || question->assignment_count)
        return fail_input(
            question->context,
            "value takes an expression, in quotes: try  zermelo value '{3|1} + *'  or "
            " zermelo value 'domineering(rows=3, columns=4)'");
    for (size_t i = 0; i < question->operand_count; i++)
        text_format(&sum->source, "%s%s", i ? " " : "", question->operands[i]);
    TRY(text_status(&sum->source));
    TRY(forms_new(question->context, &sum->forms));
    Reading reading = {"value", text_string(&sum->source), read_position, add_summand, sum};
    return form_read(sum->forms, &reading, &sum->value);
}

typedef struct Judge {
    Sum *sum;
    Player player;
    size_t term, most;
    Form rest; /* the other terms' sum */
    WinVisitor *visit;
    void *user;
} Judge;

/* `move` is NULL for an option of a value. `after` is without the term's sign. */
static zm_status judge_move(void *user, const char *move, Form after) {
    const Judge *judge = user;
    Forms *forms = judge->sum->forms;
    bool is_negated = judge->sum->terms[judge->term].summand.is_negated;
    bool loses = form_sum_is_won(forms, is_negated ? form_negate(forms, after) : after, judge->rest,
                                 opponent(judge->player));
    TRY(forms_status(forms));
    if (loses)
        return ZM_OK;
    CLEANUP(text_free) Text option = text_new(judge->sum->question->context);
    if (!move)
        TRY(form_write(forms, after, judge->most, &option));
    return judge->visit(judge->user, judge->term, move ? move : option.bytes, move != NULL);
}

/* The players exchange their parts in a term that is subtracted. */
static zm_status judge_term(Judge *judge) {
    Forms *forms = judge->sum->forms;
    const Term *term = &judge->sum->terms[judge->term];
    const GameTerm *position = term->position;
    bool is_negated = term->summand.is_negated;
    Player mover = is_negated ? opponent(judge->player) : judge->player;
    if (position && position->game->ops->options)
        return position->game->ops->options(position->game, position->ranges.values, forms, mover,
                                            judge_move, judge);
    Form form = is_negated ? form_negate(forms, term->summand.value) : term->summand.value;
    for (uint32_t i = 0; i < form_option_count(forms, form, mover); i++)
        TRY(judge_move(judge, NULL, form_option(forms, form, mover, i)));
    return forms_status(forms);
}

zm_status sum_winning_moves(Sum *sum, Player player, size_t most, WinVisitor *visit, void *user) {
    Forms *forms = sum->forms;
    Judge judge = {sum, player, .most = most, .visit = visit, .user = user};
    bool is_won = form_sum_is_won(forms, sum->value, FORM_ZERO, player);
    for (Form before = FORM_ZERO; is_won && judge.term < sum->count; judge.term++) {
        judge.rest = before;
        for (size_t later = judge.term + 1; later < sum->count; later++)
            judge.rest = form_add(forms, judge.rest, sum->terms[later].summand.value);
        before = form_add(forms, before, sum->terms[judge.term].summand.value);
        TRY(forms_status(forms));
        TRY(judge_term(&judge));
    }
    return forms_status(forms);
}
