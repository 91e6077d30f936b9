#include "ask/subject.h"

#include "base/escape.h"
#include "base/number.h"

#include <ctype.h>

zm_status subject_begin(Subject *subject, Question *question) {
    subject->question = question;
    TRY(question_ranges(question));
    const char *field = question->options.text[OPTION_FIELD];
    if (field)
        TRY(field_find(question->game, "--field", field, strlen(field), &subject->field));
    if (subject->field == FIELD_NIM && question->request.misere)
        return fail_input(question->context,
                          "misère play has no nim values: drop --field nim, or --misere");
    row_begin(&subject->row, question->game, question->game->offered);
    TRY(row_compile(&subject->row, "--where", question->options.text[OPTION_WHERE], &subject->where,
                    &subject->wanted));
    subject->where_needs_answer = subject->wanted != 0;
    subject->wanted |= FIELD_BIT(subject->field);
    return ZM_OK;
}

void subject_free(Subject *subject) { expr_free(subject->where); }

static void write_shell_word(Text *out, const char *word) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_-+=.,:/@", *at);
    if (is_plain) {
        text_add(out, word);
        return;
    }
    Text quoted = text_new(out->context);
    for (; *word; word++)
        if (*word == '\'')
            text_add(&quoted, "'\"'\"'");
        else
            text_add_char(&quoted, *word);
    text_add_char(out, '\'');
    escape_terminal(out, text_string(&quoted), true);
    text_add_char(out, '\'');
    out->failed |= quoted.failed;
    text_free(&quoted);
}

static void write_grown(Text *out, const char *value, int64_t growth) {
    Text grown = text_new(out->context);
    for (const char *dots; growth > 1 && (dots = strstr(value, ".."));) {
        text_add_bytes(&grown, value, (size_t)(dots + 2 - value));
        value = dots + 2;
        int64_t end;
        size_t length = strlen(value);
        if (number_parse(value, length, &end) != NUMBER_OK)
            length = strcspn(value, ",; ]");
        if (number_parse(value, length, &end) == NUMBER_OK && end > 0 &&
            !__builtin_mul_overflow(end, growth, &end)) {
            text_add_number(&grown, end);
            value += length;
        }
    }
    text_add(&grown, value);
    write_shell_word(out, text_string(&grown));
    out->failed |= grown.failed;
    text_free(&grown);
}

void write_subject(Text *out, const Question *question, int64_t growth) {
    write_shell_word(out, question->request.name);
    for (size_t i = 0; i < question->assignment_count; i++) {
        text_format(out, " %s=", question->assignments[i].name);
        write_grown(out, question->assignments[i].value, growth);
    }
    OptionSet shown = question->options.given & ((GAME_OPTIONS & ~OPT(AUDIT)) | OPT(WHERE));
    for (OptionId id = 0; id < OPTION_TOTAL; id++) {
        if (!(shown >> id & 1))
            continue;
        text_format(out, " --%s", option_table[id].name);
        if (option_table[id].argument != ARGUMENT_NONE) {
            text_add_char(out, ' ');
            write_shell_word(out, question->options.text[id]);
        }
    }
}

zm_status refuse_no_positions(Context *context) {
    return fail_input(context, "--where is true nowhere in the ranges: loosen it, or widen them");
}
