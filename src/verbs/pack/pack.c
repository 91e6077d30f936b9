/* The verb pack. */
#include "verbs/pack/pack.h"

#include "base/escape.h"
#include "base/memory.h"
#include "verbs/verbs.h"

#include <strings.h>

static const Option option_folder = {TAKES(FILE, "output", "DIR"), .letter = 'o',
                                     .help = "the folder to write, which must be new or empty"};
static const Option option_package = {TAKES(CHOICE, "format", "kattis|polygon"),
                                      .help = "the judging system"};
static const Option option_kind = {TAKES(CHOICE, "as", "interactor|checker"),
                                   .help = "an interactive problem, or one of any winning move"};

zm_status case_list_add(Context *context, CaseList *list, Case *added) {
    TRY(memory_grow(context, &list->at, &list->room, list->count + 1, sizeof(Case *)));
    list->at[list->count++] = added;
    return ZM_OK;
}

void case_release(Case **held) {
    Case *released = *held;
    *held = NULL;
    if (!released || --released->holders)
        return;
    Context *context = released->lines.context;
    text_free(&released->lines);
    text_free(&released->answer);
    text_free(&released->move);
    value_free(context, &released->values);
    memory_free(context, released);
}

static void pack_free(Pack *pack) {
    for (size_t i = 0; i < pack->cases.count; i++)
        case_release(&pack->cases.at[i]);
    for (size_t i = 0; i < pack->file_count; i++)
        text_free(&pack->files[i].bytes);
    memory_free(pack->context, pack->cases.at);
    memory_free(pack->context, pack->in_tests.at);
    memory_free(pack->context, pack->files);
    text_free(&pack->table);
    text_free(&pack->wrong_answer);
}

static size_t count_answer(const Pack *pack, const char *answer) {
    size_t count = 0;
    for (size_t i = 0; i < pack->cases.count; i++)
        count += !strcasecmp(answer, text_string(&pack->cases.at[i]->answer));
    return count;
}

/* The wrong solution gives the commonest answer, and no move. */
static zm_status choose_wrong_answer(Pack *pack) {
    const char *answer = "";
    size_t most = 0;
    bool needs_moves = false;
    for (size_t i = 0; i < pack->cases.count; i++) {
        const char *next = text_string(&pack->cases.at[i]->answer);
        size_t count = strcmp(next, answer) ? count_answer(pack, next) : 0;
        answer = count > most ? next : answer;
        most = count > most ? count : most;
        needs_moves |= pack->cases.at[i]->move.length > 0;
    }
    if (pack->kind == KIND_INTERACTOR)
        answer = winner_name(count_answer(pack, "second") ? WINNER_FIRST : WINNER_SECOND);
    else if (most == pack->cases.count && !needs_moves)
        return fail_input(pack->context,
                          "every position that was tried has the answer '%s', so no test could "
                          "reject a solution that only prints that: %s",
                          excerpt(answer, strlen(answer)).text,
                          pack->question->ranges.random ? "raise --random, or change the ranges"
                                                        : "widen the ranges");
    text_add(&pack->wrong_answer, answer);
    return text_status(&pack->wrong_answer);
}

static void warn_of_limits(const Pack *pack, const char *path, bool is_kattis) {
    if (pack->selection.where)
        context_note(pack->context, "warning: every test meets --where, but the validator does not "
                                    "check it: add that to its check_case");
    size_t end = strlen(path);
    while (end && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start && is_one_of(path[start - 1], "abcdefghijklmnopqrstuvwxyz0123456789"))
        start--;
    if (is_kattis && start && path[start - 1] != '/')
        context_note(pack->context, "warning: Kattis takes only small letters and digits in the "
                                    "name of a problem's folder: rename it");
}

static zm_status report(const Pack *pack, const char *path) {
    static const char *const names[] = {"samples", "secret_tests", "cases"};
    Output *output = &pack->question->output;
    size_t secrets = pack->test_count - pack->sample_count, won[WINNER_DRAW + 1] = {0};
    for (size_t i = 0; i < pack->cases.count; i++)
        won[pack->cases.at[i]->winner]++;
    if (!output->is_silent) {
        text_add(&output->text, "Wrote ");
        escape_terminal(&output->text, path, false);
        text_format(&output->text, ", with %zu sample%s and %zu secret test%s.\n",
                    pack->sample_count, pack->sample_count == 1 ? "" : "s", secrets,
                    secrets == 1 ? "" : "s");
        text_format(&output->text, "Cases: %zu. The first player wins %zu, and the second %zu.",
                    pack->cases.count, won[WINNER_FIRST], won[WINNER_SECOND]);
        if (won[WINNER_DRAW])
            text_format(&output->text, " Draws: %zu.", won[WINNER_DRAW]);
        text_add_char(&output->text, '\n');
    }
    Value cells[] = {value_integer((Wide)pack->sample_count), value_integer((Wide)secrets),
                     value_integer((Wide)pack->cases.count)};
    TRY(text_status(&output->text));
    return output_result(output, names, cells, COUNT_OF(cells));
}

/* A case would hold only a graph's name, from which no contestant could tell its edges. */
static zm_status refuse_graphs(const Ranges *ranges) {
    const Axis *graphs = ranges_graph_axis(ranges);
    if (graphs)
        return fail_input(ranges->context,
                          "pack takes one graph for %s, since a test would hold only its name: "
                          "for several, write rules that take edges[][], as in edges=graph:2..5",
                          graphs->family->parameter->name);
    return ZM_OK;
}

static zm_status run_pack(Question *question) {
    Context *context = question->context;
    const Options *options = &question->options;
    const char *path = option_text(options, &option_folder);
    bool is_kattis = option_number(options, &option_package, 0) == 0;
    CLEANUP(pack_free)
    Pack pack = {.question = question,
                 .context = context,
                 .kind = (ProblemKind)option_number(options, &option_kind, KIND_PLAIN),
                 .seed = (uint64_t)option_number(options, &option_seed, 1),
                 .table = text_new(context),
                 .wrong_answer = text_new(context)};
    TRY(selection_begin(&pack.selection, question));
    TRY(question_problem(question));
    TRY(refuse_graphs(&question->ranges));
    if (!path || !option_given(options, &option_package))
        return fail_input(context, "pack needs %s",
                          path ? "a judging system: add --format kattis or --format polygon"
                               : "a folder to write: add -o DIR");
    if (pack.kind == KIND_INTERACTOR && option_given(options, &option_answer))
        return fail_input(context, "--answer does not go with --as interactor, where a solution "
                                   "prints its side and its moves: drop one");
    if (pack.kind == KIND_CHECKER)
        question_allow_endless_play(question);
    TRY(folder_check(context, path));

    TRY(choose_cases(&pack));
    if (pack.kind != KIND_PLAIN)
        TRY(solve_table(&pack));
    TRY(choose_wrong_answer(&pack));
    TRY(arrange_tests(&pack));
    TRY(is_kattis ? write_kattis(&pack) : write_polygon(&pack));
    TRY(question_finish(question));
    TRY(folder_write(context, path, pack.files, pack.file_count));
    warn_of_limits(&pack, path, is_kattis);
    return report(&pack, path);
}

const Verb verb_pack = {
    .name = "pack",
    .summary = "write a whole contest problem, for Kattis or Polygon",
    .usage = "GAME NAME=RANGE ... --format kattis|polygon -o DIR [OPTION ...]",
    .examples = "zermelo pack paper-strip n=1..1e9 --random 1000 --format kattis -o strip\n"
                "zermelo pack nim heaps=list:1..4:1..9 --as checker --format polygon -o nim\n"
                "zermelo pack wythoff x=0..20 y=0..20 --as interactor --format kattis -o queen",
    .about =
        "The problem needs no Zermelo on the judge. It has tests that are chosen to tell wrong "
        "solutions apart, their answers, a validator of the layout and the ranges, the start of a "
        "statement, and an accepted and a wrong solution.\n"
        "By default a solution prints one answer for each case. With --as checker it prints the "
        "winner and any winning move, and with --as interactor it plays against the judge, as in "
        "zermelo judge. Those two hold a solved table of the tests' cases, of up to 8 MiB.",
    .options = OPTIONS(&option_package, &option_folder, &option_kind, &option_layout,
                       &option_answer, &option_where, &option_random, &option_seed),
    .takes_game_options = true,
    .ranges_in_lists = true,
    .run = run_pack};
