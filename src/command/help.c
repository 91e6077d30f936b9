#include "command/help.h"

#include "print/paragraph.h"
#include "verbs/verbs.h"

enum { HELP_COLUMN = 24 };

const char HELP_EXAMPLES[] =
    "zermelo solve paper-strip n=6  # who wins, and how\n"
    "zermelo count paper-strip n=1..1e6  # how often the first player wins\n"
    "zermelo solve catch-me n=8 m=8 a=2 b=3\n"
    "zermelo table wythoff x=0..5 y=x..5\n"
    "zermelo check dot n=1..1000 --claim 'n % 2 == 0'\n"
    "zermelo period 0.77\n"
    "zermelo cops petersen";

const char HELP_VALUES[] =
    "A number may be written 1000000, 1e6, 10^6 or 1_000_000. A range is n=1..50, and its bounds "
    "may use earlier parameters, as in y=x..100. A list is 3,4,5, and @FILE reads a value from a "
    "file.";

const char HELP_EXIT_CODES[] =
    "The exit code is 0 for an answer; 1 for a false claim, an invalid certificate, no formula or "
    "a failed contestant; 2 for bad usage or input; and 3 where a budget, a limit or the system "
    "stopped the work.";

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* The length of the line's command, without its remark. */
static size_t command_length(const char *line) {
    size_t length = strcspn(line, "\n");
    const char *remark = memmem(line, length, "  # ", 4);
    length = remark ? (size_t)(remark - line) : length;
    while (length && line[length - 1] == ' ')
        length--;
    return length;
}

static void write_examples(Text *out, const char *examples) {
    size_t widest = 0;
    for (const char *line = examples; *line; line = next_line(line))
        if (command_length(line) < strcspn(line, "\n") && command_length(line) > widest)
            widest = command_length(line);
    text_add(out, "Examples:\n");
    for (const char *line = examples; *line; line = next_line(line)) {
        size_t command = command_length(line), length = strcspn(line, "\n");
        size_t remark = command + strspn(line + command, " ");
        text_format(out, "  %.*s", (int)command, line);
        if (remark < length) {
            text_repeat(out, ' ', widest - command + 2);
            text_add_bytes(out, line + remark, length - remark);
        }
        text_add_char(out, '\n');
    }
}

static void write_option(Text *out, const Option *option) {
    size_t start = out->length;
    text_add(out, "  ");
    if (option->letter)
        text_format(out, "-%c, ", option->letter);
    text_format(out, "--%s%s%s", option->name, option->value ? " " : "",
                option->value ? option->value : "");
    size_t column = out->length - start;
    for (const char *word = option->help; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        if (word == option->help ? column + 2 > HELP_COLUMN : column + 1 + length > LINE_WIDTH) {
            text_add_char(out, '\n');
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        text_repeat(out, ' ', gap);
        text_add_bytes(out, word, length);
        column += gap + length;
        word += length;
    }
    text_add_char(out, '\n');
}

static void write_options(Text *out, const char *title, OptionList options) {
    if (*options)
        text_format(out, "\n%s:\n", title);
    for (; *options; options++)
        write_option(out, *options);
}

void help_overview(Text *out) {
    text_add(out, "zermelo: who wins a two-player game, how, and a proof\n\n");
    write_examples(out, HELP_EXAMPLES);
    text_add(out, "\nUsage: zermelo VERB GAME [NAME=VALUE ...] [OPTION ...]\n\nVerbs:\n");
    for (size_t i = 0; all_verbs[i]; i++)
        text_format(out, "  %-10s%s\n", all_verbs[i]->name, all_verbs[i]->summary);
    text_add_char(out, '\n');
    write_paragraph(out, HELP_VALUES);
    write_options(out, "Options of every verb", options_of_every_verb);
    text_add_char(out, '\n');
    write_paragraph(out, HELP_EXIT_CODES);
    text_add(out, "\nMore: zermelo VERB --help, zermelo games, zermelo --version\n");
}

void help_verb(Text *out, const Verb *verb) {
    text_format(out, "zermelo %s: %s\n\n", verb->name, verb->summary);
    write_examples(out, verb->examples);
    text_format(out, "\nUsage: zermelo %s %s\n", verb->name, verb->usage);
    for (const char *line = verb->about; *line; line = next_line(line)) {
        text_add_char(out, '\n');
        write_wrapped(out, line, strcspn(line, "\n"));
    }
    VerbOptions options = verb_own_options(verb);
    write_options(out, "Options", options.list);
    write_options(out, "Options of every verb", options_of_every_verb);
}
