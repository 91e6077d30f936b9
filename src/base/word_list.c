#include "base/word_list.h"

#include "base/memory.h"
#include "base/slice.h"

#include <string.h>
#include <strings.h>

static const char BLANKS[] = " \t\r\n";

zm_status word_list_split(Context *context, const char *line, WordList *out) {
    size_t length = strlen(line);
    *out = (WordList){.words = memory_new(context, length / 2 + 1, sizeof *out->words),
                      .bytes = memory_new(context, length + 1, 1)};
    if (!out->words || !out->bytes)
        return ZM_LIMIT;
    char *next = out->bytes;
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        out->words[out->count++] = next;
        char quote = 0;
        for (; *line && (quote || !strchr(BLANKS, *line)); line++)
            if (*line == quote)
                quote = 0;
            else if (!quote && (*line == '\'' || *line == '"'))
                quote = *line;
            else
                *next++ = *line;
        if (quote)
            return fail_input(context, "the question has an opening %c and no closing one", quote);
        next++;
    }
    return ZM_OK;
}

void word_list_free(Context *context, WordList *words) {
    memory_free(context, words->words);
    memory_free(context, words->bytes);
}

size_t assigned_name_length(const char *word) {
    Slice rest = slice_of(word), name = take_name(&rest);
    return slice_opens(rest, "=") && !is_digit(*word) ? name.length : 0;
}

/* A negative number is no option, and nor is the -appes that testlib passes to a judge. */
bool word_is_option(const char *word) {
    return word[0] == '-' && word[1] && !is_digit(word[1]) && strcasecmp(word, "-appes") != 0;
}

bool word_is_operand(const char *word) {
    return !word_is_option(word) && !assigned_name_length(word);
}
