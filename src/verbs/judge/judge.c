/* The verb judge. */
#include "verbs/judge/judge.h"

#include "verbs/verbs.h"

zm_status transcript_open(Question *question, SafeFile **out) {
    const char *path = question->options.text[OPTION_TRANSCRIPT];
    *out = NULL;
    return path ? safe_file_open(question->context, path, out) : ZM_OK;
}

zm_status transcript_save(SafeFile *file, const Verdict *verdict) {
    if (!file || !verdict->fault)
        return ZM_OK;
    TRY(safe_file_write(file, text_string(&verdict->transcript), verdict->transcript.length));
    return safe_file_commit(file);
}

static bool takes_next_word(const char *word) {
    for (OptionId id = 0; id < OPTION_TOTAL && !strncmp(word, "--", 2); id++)
        if (!strcmp(word + 2, option_table[id].name))
            return option_table[id].argument != ARGUMENT_NONE;
    return false;
}

/* testlib takes exit code 2 for the contestant's malformed output, so under a judging system even
 * words that cannot be read must give another. */
static int failure_code(const char *const *words, size_t count) {
    size_t plain = 0;
    for (size_t i = 0; i < count; i++) {
        if (!strncmp(words[i], "--program", strlen("--program")))
            return -1;
        plain +=
            words[i][0] != '-' && !strchr(words[i], '=') && !(i && takes_next_word(words[i - 1]));
    }
    return plain >= 3 ? EXIT_JURY_FAULT : -1;
}

static zm_status run_judge(Question *question) {
    Context *context = question->context;
    const Options *options = &question->options;
    if (option_given(options, OPTION_PROGRAM)) {
        TRY(option_excludes(context, options, OPTION_PROGRAM, OPT(AS) | OPT(TESTSET) | OPT(GROUP)));
        return judge_program(question);
    }
    if (question->operand_count >= 3)
        return judge_for_system(question);
    return fail_input(context,
                      "judge needs a contestant: add --program CMD, or give the files that testlib "
                      "or Kattis passes (zermelo judge --help shows both)");
}

const Verb verb_judge = {
    .name = "judge",
    .summary = "run a contestant's strategy against the solver",
    .usage = "GAME NAME=RANGE ... --program CMD [OPTION ...]",
    .examples = "zermelo judge catch-me n=1..6 m=1..6 a=0..4 b=0..4 --program ./mine\n"
                "zermelo judge paper-strip n=1..60 --rounds 20 --program 'python3 mine.py'\n"
                "zermelo judge catch-me input.txt tout.txt  # as testlib's interactor\n"
                "zermelo judge nim --as checker in ans feedback/  # as Kattis's validator",
    .about =
        "The judge prints the parameters on one line, and the contestant prints the side that it "
        "takes: first, second or a player's name. They then print their moves, one a line. The "
        "judge prints end after the contestant's move that ends the game, or in place of its own. "
        "Then comes the next case, or the end of the file.\n"
        "The judge plays best when it can win, and otherwise varies its replies. The first failure "
        "ends the run with exit code 1. A contestant has 5 seconds for each line.\n"
        "Without --program, the words after the game are testlib's (input tout [answer [report "
        "[-appes]]]) or Kattis's (input answer feedback_dir/), and so are the exit codes. With "
        "--as checker, testlib's are input output answer [report [-appes]], and the output has for "
        "each case the winner and, if that is the first player, a winning move.",
    .options = OPT(PROGRAM) | OPT(TIME_LIMIT) | OPT(MOVE_LIMIT) | OPT(ROUNDS) | OPT(SEED) |
               OPT(TRANSCRIPT) | OPT(AS) | OPT(TESTSET) | OPT(GROUP) | OPT(JSON) | GAME_OPTIONS,
    .ranges_in_lists = true,
    .run = run_judge,
    .failure_code = failure_code};
