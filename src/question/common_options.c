#include "question/common_options.h"

const Option option_output = {TAKES(FILE, "output", "FILE"), .letter = 'o',
                              .help = "write the answer to FILE, whole or not at all",
                              .is_incidental = true};
const Option option_method = {TAKES(CHOICE, "method", "auto|search"),
                              .help = "search uses no closed form and no period"};
const Option option_threads = {TAKES(INTEGER, "threads", "N"), .least = 1, .most = MAX_THREADS,
                               .help = "use N threads (default: the cores allowed)",
                               .is_incidental = true};
const Option option_kernel = {TAKES(CHOICE, "kernel", "auto|scalar|avx2|avx512|neon|simd128"),
                              .help = "force an instruction set", .is_incidental = true};
const Option option_memory = {
    TAKES(BYTES, "memory", "SIZE"),
    .help = "the memory budget, such as 512M (default: 3/4 of what is allowed)",
    .is_incidental = true};
const Option option_time = {TAKES(SECONDS, "time", "SECONDS"),
                            .help = "the time budget, such as 2.5, 10m or 12h",
                            .is_incidental = true};
const Option option_checkpoint = {TAKES(FILE, "checkpoint", "FILE"),
                                  .help = "save long work in FILE, and resume from it",
                                  .is_incidental = true};
const Option option_help = {
    .name = "help", .letter = 'h', .help = "show the verb's help", .is_incidental = true};

const OptionList options_of_every_verb =
    OPTIONS(&option_output, &option_method, &option_threads, &option_kernel, &option_memory,
            &option_time, &option_checkpoint, &option_help);

const Option option_where = {TAKES(TEXT, "where", "EXPR"),
                             .help = "pick the rows for which EXPR is true"};
const Option option_field = {TAKES(TEXT, "field", "NAME"),
                             .help = "use this field in place of the winner"};
const Option option_fields = {TAKES(TEXT, "fields", "A,B"),
                              .help = "the fields to compute and print"};
const Option option_json = {.name = "json", .help = "print JSON"};
const Option option_stats = {
    .name = "stats", .help = "also give the engine's figures", .is_incidental = true};
const Option option_shard = {TAKES(TEXT, "shard", "I/N"),
                             .help = "do part I of N, from 0, and save it with -o",
                             .is_incidental = true};
const Option option_own_input = {.name = "own-input",
                                 .help = "with --shard, the input is this shard's part alone"};
const Option option_certificate = {TAKES(FILE, "certificate", "FILE"),
                                   .help = "write a proof for verify to check"};
const Option option_moves = {
    TAKES(INTEGER, "moves", "N"),
    .help = "list up to N moves (default: 10 that win, 1000 with --every-move, 60 in play)"};
const Option option_move_limit = {
    TAKES(INTEGER, "move-limit", "N"),
    .help = "play is endless after N moves each (in catch-me, n + m by default)"};
const Option option_program = {TAKES(TEXT, "program", "CMD"),
                               .help = "the contestant's command, run by /bin/sh"};
const Option option_time_limit = {TAKES(SECONDS, "time-limit", "SECONDS"),
                                  .help = "how long the contestant may take to answer (default 5)",
                                  .is_incidental = true};
const Option option_random = {TAKES(INTEGER, "random", "N"), .least = 1,
                              .help = "take N random positions of the ranges, in place of all"};
const Option option_seed = {
    TAKES(INTEGER, "seed", "N"),
    .help = "the seed of random positions, and of a judge's replies (default 1)"};
const Option option_layout = {TAKES(TEXT, "layout", "TEXT"),
                              .help = "the form of a judge's input, such as 'cases / n / a[n]'"};
const Option option_answer = {TAKES(TEXT, "answer", "EXPR"),
                              .help = "what a solution prints for a case"};
const Option option_cases = {.name = "cases",
                             .help = "take the positions from a judge's input, on standard input"};
