/* The verb quotient. */
#include "base/escape.h"
#include "print/paragraph.h"
#include "question/row.h"
#include "verbs/verbs.h"

#include <inttypes.h>

enum { WORDS_SHOWN = 200 };

/* Adds a titled list, of which people see only the start if it is long. */
static void add_words(Text *out, const char *title, const Value *words, size_t count) {
    if (!count)
        return;
    text_format(out, "\n%s:\n", title);
    for (size_t i = 0; i < count && i < WORDS_SHOWN; i++)
        text_format(out, "%s%s", i ? " " : "", words[i].text);
    if (count > WORDS_SHOWN)
        text_format(out, " and %zu more, which --json lists", count - WORDS_SHOWN);
    text_add_char(out, '\n');
}

static void add_map(Text *out, const MisereQuotient *quotient) {
    size_t before = quotient->period ? (size_t)quotient->preperiod : quotient->map.count;
    add_words(out, quotient->period ? "Heaps before the period, from n = 0" : "Heaps, from n = 0",
              quotient->map.items, before);
    add_words(out, "One period of heaps", quotient->map.items + before,
              quotient->map.count - before);
}

static zm_status explain(Question *question, const MisereQuotient *quotient) {
    CLEANUP(text_free) Text prose = text_new(question->context);
    text_add(&prose, "\nEach heap stands for an element of a commutative monoid. A sum is lost for "
                     "the player to move just if the product of its heaps is in the P-portion.\n");
    add_words(&prose, "Generators", quotient->generators.items, quotient->generators.count);
    add_words(&prose, "Relations", quotient->relations.items, quotient->relations.count);
    add_words(&prose, "P-portion", quotient->losing.items, quotient->losing.count);
    add_map(&prose, quotient);
    text_format(&prose, "\nProved for every sum of heaps up to %" PRIu64 "%s.", quotient->last_heap,
                quotient->period
                    ? ", and for all others by the periodicity theorem of Plambeck and Siegel"
                    : ". Nothing is said of larger heaps");
    TRY(text_status(&prose));

    Text *out = &question->output.text;
    const char *name = question->game->name;
    bool bold = question->terminal.colour;
    text_format(out, "%s%s", bold ? "\033[1m" : "", excerpt(name, strlen(name)).text);
    if (!quotient->period)
        text_format(out, " up to heap %" PRIu64, quotient->last_heap);
    text_format(out, " has a %smisère quotient of order %zu, with a P-portion of %zu.%s\n",
                quotient->period ? "" : "partial ", quotient->order, quotient->losing.count,
                bold ? "\033[0m" : "");
    if (quotient->period)
        text_format(out, "Its map from heaps has period %" PRIu64 " and preperiod %" PRIu64 ".\n",
                    quotient->period, quotient->preperiod);
    write_paragraph(out, prose.bytes);
    return ZM_OK;
}

static zm_status give_quotient(Question *question, const MisereQuotient *quotient) {
    Row row = {0};
    row_add(&row, "game", value_text(question->game->name));
    row_add(&row, "order", value_integer(quotient->order));
    row_add(&row, "losing", value_integer(quotient->losing.count));
    row_add(&row, "period", quotient->period ? value_integer(quotient->period) : value_none());
    row_add(&row, "preperiod",
            quotient->period ? value_integer(quotient->preperiod) : value_none());
    row_add(&row, "last_heap", value_integer(quotient->last_heap));
    row_add(&row, "generators", quotient->generators);
    row_add(&row, "relations", quotient->relations);
    row_add(&row, "p_portion", quotient->losing);
    row_add(&row, "map", quotient->map);
    TRY(output_result(&question->output, row.names, row.cells, row.count));
    if (output_is_for_people(&question->output))
        TRY(explain(question, quotient));
    return text_status(&question->output.text);
}

static zm_status read_last_heap(Question *question, uint64_t *out) {
    const Game *game = question->game;
    *out = UINT64_MAX;
    if (!game->ops->quotient)
        return fail_input(question->context,
                          "%s is not a heap game, so it has no map from heaps: name paper-strip, "
                          "grundy, an octal code such as 0.77 or a set such as subtract:1,3,4",
                          excerpt(game->name, strlen(game->name)).text);
    if (!question->assignment_count)
        return ZM_OK;
    TRY(question_position(question));
    if (question->ranges.values->kind != VALUE_INTEGER)
        return fail_input(question->context,
                          "quotient is about all sums, so it takes no list: write n=N for the "
                          "heaps up to N, or ask  solve --misere  about one sum");
    *out = (uint64_t)question->ranges.values->number;
    return ZM_OK;
}

static zm_status run_quotient(Question *question) {
    Context *context = question->context;
    uint64_t last;
    if (option_given(&question->options, &option_checkpoint) || question_searches(question))
        return fail_input(context, "quotient has one method, and saves no checkpoints: drop --%s",
                          question_searches(question) ? "method" : "checkpoint");
    TRY(question_game(question));
    TRY(read_last_heap(question, &last));
    TRY(question_open_certificate(question));
    Game *game = question->game;
    MisereQuotient quotient;
    zm_status found = game->ops->quotient(game, last, &quotient);
    if (!quotient.order)
        return found;

    /* A partial quotient is a result, though it is less than was asked for. */
    Error error = context->error;
    zm_status status = give_quotient(question, &quotient);
    if (status != ZM_OK)
        text_cut(&question->output.text, 0);
    TRY(status);
    if (question->certificate) {
        TRY(game->ops->certify_quotient(game, question->certificate));
        TRY(safe_file_commit(question->certificate));
    }
    context->error = error;
    question->reached_its_bound = !error.lacks_memory;
    return found;
}

const Verb verb_quotient = {
    .name = "quotient",
    .summary = "the misère quotient of a heap game",
    .usage = "GAME [n=N] [OPTION ...]",
    .examples = "zermelo quotient 0.77\n"
                "zermelo quotient 0.644 --json --certificate proof\n"
                "zermelo quotient 0.07 n=33  # the partial quotient of the heaps up to 33\n"
                "zermelo quotient 4.7 --time 1m",
    .about = "Finds the least monoid that tells who wins every sum of heaps in misère play: its "
             "generators and relations, its P-portion, and the element of each heap, with a proved "
             "period. With n=N it stops at the heap N.\n"
             "Many games have no finite quotient. Without --time it stops after a fixed amount of "
             "work. At any limit it gives the partial quotient that it has proved, and exits with "
             "3.",
    .options = OPTIONS(&option_certificate, &option_json, &option_misere),
    .run = run_quotient};
