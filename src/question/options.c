#include "base/option.h"

#define FLAG(name_, help_)                                                                         \
    { .name = (name_), .help = (help_) }
#define TAKES(kind, name_, value_, help_)                                                          \
    { .name = (name_), .argument = ARGUMENT_##kind, .value = (value_), .help = (help_) }
#define INTEGER(name_, value_, least_, most_, help_)                                               \
    {                                                                                              \
        .name = (name_), .argument = ARGUMENT_INTEGER, .value = (value_), .least = (least_),       \
        .most = (most_), .help = (help_)                                                           \
    }

const Option option_table[OPTION_TOTAL] = {
    [OPTION_CASES] = FLAG("cases", "read a judge's input: t, then t cases; print a word for each"),
    [OPTION_AFTER] = TAKES(TEXT, "after", "'MOVE;MOVE'", "play these moves first"),
    [OPTION_MOVES] =
        INTEGER("moves", "N", 0, 0,
                "list up to N winning moves (default 10), or in play any N (default 60)"),
    [OPTION_CERTIFICATE] = TAKES(FILE, "certificate", "FILE", "write a proof for verify to check"),
    [OPTION_WINNER] =
        TAKES(TEXT, "winner", "W", "pick the positions won by first, second, draw or a name"),
    [OPTION_COUNT] = FLAG("count", "print how many graphs have each cop number"),
    [OPTION_WHERE] = TAKES(TEXT, "where", "EXPR", "pick the rows for which EXPR is true"),
    [OPTION_SUM] = TAKES(TEXT, "sum", "EXPR", "add up EXPR instead of counting"),
    [OPTION_MOD] = INTEGER("mod", "M", 1, 0, "give the result modulo M"),
    [OPTION_COPIES] = INTEGER("copies", "K", 0, 0, "count sums of K positions from the ranges"),
    [OPTION_UNORDERED] = FLAG("unordered", "with --copies, take no account of the order"),
    [OPTION_LIMIT] = INTEGER("limit", "N", 1, 0, "compute N heaps at most"),
    [OPTION_CLAIM] = TAKES(TEXT, "claim", "EXPR",
                           "true where the first player wins, or the value of the --field"),
    [OPTION_FIELD] = TAKES(TEXT, "field", "NAME", "use this field in place of the winner"),
    [OPTION_PROGRAM] = TAKES(TEXT, "program", "CMD", "the contestant's command, run by /bin/sh"),
    [OPTION_TIME_LIMIT] = TAKES(SECONDS, "time-limit", "SECONDS",
                                "how long the contestant may take to answer (default 5)"),
    [OPTION_TRUST_RULES] =
        FLAG("trust-rules", "compile and run C rules in the certificate, with your rights"),
    [OPTION_SIDE] =
        TAKES(CHOICE, "side", "first|second", "the solver's side (default: the winning one)"),
    [OPTION_MACHINE] = FLAG("machine", "speak the line protocol, as a perfect contestant"),
    [OPTION_MOVE_LIMIT] =
        INTEGER("move-limit", "N", 0, 0,
                "play is endless after N moves each (in catch-me, n + m by default)"),
    [OPTION_ROUNDS] = INTEGER("rounds", "N", 1, 0, "play each case N times (default 1)"),
    [OPTION_SEED] =
        INTEGER("seed", "N", 0, 0, "the seed of the judge's varied replies (default 1)"),
    [OPTION_TRANSCRIPT] = TAKES(FILE, "transcript", "FILE", "write the failed game's dialogue"),
    [OPTION_AS] = TAKES(CHOICE, "as", "interactor|checker",
                        "the part to take in testlib or Kattis (default interactor)"),
    [OPTION_TESTSET] = TAKES(TEXT, "testset", "NAME", "ignored: testlib passes it"),
    [OPTION_GROUP] = TAKES(TEXT, "group", "NAME", "ignored: testlib passes it"),
    [OPTION_WRAP] = INTEGER("wrap", "P", 1, 0, "fold one range into rows of P positions"),
    [OPTION_TITLE] = TAKES(TEXT, "title", "TEXT", "the picture's title"),
    [OPTION_SIZE] = TAKES(TEXT, "size", "WxH", "the picture's width and height"),
    [OPTION_THROTTLING] = FLAG("throttling", "add the throttling number"),
    [OPTION_INPUT] = TAKES(CHOICE, "input",
                           "auto|graph6|sparse6|digraph6|edges|counted|dimacs|lists|matrix|graphml|"
                           "metis|mtx|pajek|gml|dot|pace",
                           "the graphs' format (default: told from the content)"),
    [OPTION_DIRECTED] = FLAG("directed", "read each edge as an arc, whatever the file says"),
    [OPTION_UNDIRECTED] = FLAG("undirected", "read each arc as an edge, whatever the file says"),
    [OPTION_KEEP_GOING] = FLAG("keep-going", "report a broken graph, and go on"),
    [OPTION_FIELDS] = TAKES(TEXT, "fields", "A,B", "the fields to compute and print"),
    [OPTION_FORMAT] =
        TAKES(CHOICE, "format", "text|csv|jsonl|bfile|graph6", "how to print the rows"),
    [OPTION_JSON] = FLAG("json", "print JSON"),
    [OPTION_STATS] = FLAG("stats", "also give the engine's figures"),
    [OPTION_MISERE] = FLAG("misere", "the player who cannot move wins"),
    [OPTION_VARIANT] = TAKES(TEXT, "variant", "NAME",
                             "for cops: lazy, zombies, surround, active, speed=S or reach=R"),
    [OPTION_AUDIT] = FLAG("audit", "test a rules file's key and unmoves against its moves"),
    [OPTION_SHARD] = TAKES(TEXT, "shard", "I/N", "do part I of N, from 0, and save it with -o"),
    [OPTION_OWN_INPUT] = FLAG("own-input", "with --shard, the input is this shard's part alone"),
    [OPTION_OUTPUT] = {.name = "output",
                       .letter = 'o',
                       .argument = ARGUMENT_FILE,
                       .value = "FILE",
                       .help = "write the answer to FILE, whole or not at all"},
    [OPTION_METHOD] =
        TAKES(CHOICE, "method", "auto|search", "search uses no closed form and no period"),
    [OPTION_THREADS] =
        INTEGER("threads", "N", 1, MAX_THREADS, "use N threads (default: the cores allowed)"),
    [OPTION_KERNEL] =
        TAKES(CHOICE, "kernel", "auto|scalar|avx2|avx512|neon", "force an instruction set"),
    [OPTION_MEMORY] = TAKES(BYTES, "memory", "SIZE",
                            "the memory budget, such as 512M (default: 3/4 of what is allowed)"),
    [OPTION_TIME] = TAKES(SECONDS, "time", "SECONDS", "the time budget, such as 2.5, 10m or 12h"),
    [OPTION_CHECKPOINT] =
        TAKES(FILE, "checkpoint", "FILE", "save long work in FILE, and resume from it"),
    [OPTION_HELP] = {.name = "help", .letter = 'h', .help = "show the verb's help"},
};
