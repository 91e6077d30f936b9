#include "question/shard/rerun.h"

#include "command/words.h"
#include "os/safe_file.h"
#include "question/suggest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char DIGITS[] = "0123456789";

/* What belongs to one run on one machine, and so is left out of the stored words. */
#define OPTIONS_OF_ONE_RUN                                                                         \
    (OPT(SHARD) | OPT(OUTPUT) | OPT(CHECKPOINT) | OPT(THREADS) | OPT(KERNEL) | OPT(MEMORY) |       \
     OPT(TIME))

static int higher_descriptor(int highest, const char *path) {
    int descriptor = strcmp(path, "-") ? named_descriptor(path) : STDIN_FILENO;
    return descriptor > highest ? descriptor : highest;
}

/* The highest descriptor that the question reads, as with - or /dev/fd/63; or -1. */
static int descriptor_read(const Question *question) {
    int highest = question->operand_count ? -1 : STDIN_FILENO;
    for (size_t i = 0; i < question->operand_count; i++) {
        const char *word = question->operands[i];
        highest = higher_descriptor(highest, word + (*word == '@'));
    }
    for (size_t i = 0; i < question->assignment_count; i++) {
        const char *value = question->assignments[i].value;
        if (*value == '@' || !strcmp(question->assignments[i].name, "graph"))
            highest = higher_descriptor(highest, value + (*value == '@'));
    }
    return highest;
}

void rerun_pack(Text *out, Question *question) {
    /* The files of a shard with its own input are of no use to another. */
    bool own_input = option_given(&question->options, OPTION_OWN_INPUT);
    int descriptor = own_input ? STDIN_FILENO : descriptor_read(question);
    size_t start = out->length;
    pack_number(out, descriptor == STDIN_FILENO);
    pack_string(out, question->verb->name);
    words_pack(question, ~OPTIONS_OF_ONE_RUN, !own_input, out);
    if (descriptor > STDIN_FILENO)
        text_cut(out, start);
}

void rerun_unpack(Rerun *rerun, ShardRecord closing) {
    rerun->label = closing.label;
    rerun->reads_input = unpack_number(&closing.command) != 0;
    rerun->words = closing.command;
}

/* The last number in the file's own name that is the shard's, or NULL. */
static const char *find_index(const char *path, uint64_t index) {
    const char *slash = strrchr(path, '/'), *found = NULL;
    for (const char *at = slash ? slash : path; *(at += strcspn(at, DIGITS));
         at += strspn(at, DIGITS))
        if (strtoull(at, NULL, 10) == index)
            found = at;
    return found;
}

static void choose_path(Text *out, const Rerun *rerun, uint64_t index) {
    const char *path = rerun->path, *number = find_index(path, rerun->label.index);
    text_add(out, *path == '-' ? "./" : "");
    if (number) {
        int digits = (int)strspn(number, DIGITS);
        text_format(out, "%.*s%0*" PRIu64 "%s", (int)(number - path), path,
                    *number == '0' ? digits : 1, index, number + digits);
    } else {
        text_format(out, "%s.%" PRIu64, path, index);
    }
    while (!out->failed && !rerun->is_free(rerun->user, out->bytes))
        text_add(out, ".new");
}

static void add_own_options(Text *out, const Rerun *rerun, uint64_t index) {
    Text path = text_new(out->context);
    choose_path(&path, rerun, index);
    text_format(out, " --shard %" PRIu64 "/%" PRIu64 " -o", index, rerun->label.count);
    command_add_word(out, text_string(&path));
    out->failed |= path.failed;
    text_free(&path);
}

void rerun_write(Text *out, const Rerun *rerun, uint64_t index) {
    Unpacker words = rerun->words;
    bool literal = false;
    text_add(out, "  zermelo");
    while (words.left && !words.broken) {
        const char *word = unpack_bytes(&words, NULL);
        if (!literal && !strcmp(word, "--")) {
            add_own_options(out, rerun, index);
            literal = true;
        }
        command_add_word(out, word);
    }
    if (!literal)
        add_own_options(out, rerun, index);
    text_add(out, rerun->reads_input ? " < INPUT\n" : "\n");
}
