/* A periodic sequence as an expression: tests of residues for truths, and tables for numbers. */
#include "expr/operation.h"
#include "formulas/periodic.h"

typedef struct Pattern {
    const Sequence *sequence;
    int64_t modulus;
    int64_t entries[MOST_PERIOD]; /* by residue, without the saltus */
    int cost;
    size_t exceptions;
} Pattern;

static int64_t key_of(const Sequence *sequence, size_t index) {
    return sequence->first + (int64_t)index * sequence->step;
}

static size_t entry_of(const Pattern *pattern, size_t index, Wide *risen) {
    const Sequence *sequence = pattern->sequence;
    int64_t periods = 0, residue = 0;
    small_divide(OP_FLOOR_DIVIDE, key_of(sequence, index), pattern->modulus, &periods);
    small_divide(OP_MODULO, key_of(sequence, index), pattern->modulus, &residue);
    *risen = (Wide)periods * sequence->saltus;
    return (size_t)(residue / sequence->step);
}

static bool is_exception(const Pattern *pattern, size_t index) {
    Wide risen;
    size_t entry = entry_of(pattern, index, &risen);
    return pattern->entries[entry] + risen != pattern->sequence->answers[index];
}

/* Keys, or residues, that have one answer. */
typedef struct Set {
    bool of_residues, answer;
} Set;

static bool is_member(const Pattern *pattern, Set set, size_t index) {
    if (set.of_residues)
        return pattern->entries[index] == set.answer;
    return pattern->sequence->answers[index] == set.answer && is_exception(pattern, index);
}

/* Adds a test for an answer of true, or its negation for false. */
static void write_test(Pattern *pattern, Set set, const char *sign, const char *negated,
                       size_t index, Text *out) {
    const Sequence *sequence = pattern->sequence;
    int64_t value = key_of(sequence, index), offset = 0;
    text_add(out, sequence->key);
    if (set.of_residues) {
        small_divide(OP_MODULO, sequence->first, sequence->step, &offset);
        value = offset + (int64_t)index * sequence->step;
        text_format(out, " %% %s", wide_text(pattern->modulus).text);
    }
    text_format(out, " %s %s", set.answer ? sign : negated, wide_text(value).text);
    pattern->cost += 2 + number_cost(value);
    pattern->exceptions += !set.of_residues;
}

/* Adds tests joined by `or` for an answer of true, or by `and` for false. Gives their number. */
static size_t write_set(Pattern *pattern, Set set, Text *out) {
    size_t count = set.of_residues ? pattern->sequence->period : pattern->sequence->count;
    size_t tests = 0;
    for (size_t low = 0, high; low < count; low++) {
        if (!is_member(pattern, set, low))
            continue;
        for (high = low; high + 1 < count && is_member(pattern, set, high + 1);)
            high++;
        text_add(out, !tests++ ? "" : set.answer ? " or " : " and ");
        if (high > low && (!low || high + 1 == count)) {
            write_test(pattern, set, low ? ">=" : "<=", low ? "<" : ">", low ? low : high, out);
            low = high;
        } else if (high > low + 1) {
            text_add_char(out, '(');
            write_test(pattern, set, ">=", "<", low, out);
            text_add(out, set.answer ? " and " : " or ");
            write_test(pattern, set, "<=", ">", high, out);
            text_add_char(out, ')');
            low = high;
        } else {
            write_test(pattern, set, "==", "~=", low, out);
        }
    }
    return tests;
}

static void write_truths(Pattern *pattern, Text *out) {
    size_t period = pattern->sequence->period, truths = 0;
    for (size_t i = 0; i < period; i++)
        truths += (size_t)pattern->entries[i];
    if (period == 1) {
        if (!write_set(pattern, (Set){false, !truths}, out))
            text_add(out, truths ? "true" : "false");
        return;
    }
    bool listed = 2 * truths < period || (2 * truths == period && pattern->entries[0]);
    /* The exceptions that join the residues' chain come last, and the others go around it. */
    bool is_wrapped = write_set(pattern, (Set){false, !listed}, out) > 0;
    text_add(out, !is_wrapped ? "" : listed ? " and (" : " or (");
    if (write_set(pattern, (Set){false, listed}, out))
        text_add(out, listed ? " or " : " and ");
    write_set(pattern, (Set){true, listed}, out);
    text_add(out, is_wrapped ? ")" : "");
}

static void write_exceptions(Pattern *pattern, size_t most, Text *out) {
    const Sequence *sequence = pattern->sequence;
    for (size_t i = 0; i < sequence->count && pattern->exceptions <= most; i++) {
        if (!is_exception(pattern, i))
            continue;
        text_format(out, "%s[%s]=%s", pattern->exceptions++ ? ", " : "({",
                    wide_text(key_of(sequence, i)).text, wide_text(sequence->answers[i]).text);
        pattern->cost += 2 + number_cost(key_of(sequence, i)) + number_cost(sequence->answers[i]);
    }
    if (pattern->exceptions) {
        text_format(out, "})[%s] or ", sequence->key);
        pattern->cost += 8;
    }
}

static void write_numbers(Pattern *pattern, Text *out) {
    const Sequence *sequence = pattern->sequence;
    WideText modulus = wide_text(pattern->modulus);
    if (sequence->saltus) {
        if (sequence->saltus != 1)
            text_format(out, "%s * (", wide_text(sequence->saltus).text);
        text_format(out, "%s // %s%s", sequence->key, modulus.text,
                    sequence->saltus != 1 ? ")" : "");
        pattern->cost += sequence->saltus == 1 ? 1 : 2 + number_cost(sequence->saltus);
    }
    size_t same = 1;
    while (same < sequence->period && pattern->entries[same] == pattern->entries[0])
        same++;
    if (same == sequence->period) {
        if (sequence->saltus)
            write_offset(out, pattern->entries[0]);
        else
            text_add_number(out, pattern->entries[0]);
        pattern->cost += pattern->entries[0] ? 2 + number_cost(pattern->entries[0]) : 0;
        return;
    }
    text_add(out, sequence->saltus ? " + ({" : "({");
    for (size_t i = 0; i < sequence->period; i++) {
        text_format(out, "%s%s", i ? "," : "", wide_text(pattern->entries[i]).text);
        pattern->cost += number_cost(pattern->entries[i]);
    }
    text_format(out, "})[%s %% %s", sequence->key, modulus.text);
    if (sequence->step != 1)
        text_format(out, " // %s", wide_text(sequence->step).text);
    text_add(out, " + 1]");
    pattern->cost += 4;
}

int period_write(const Sequence *sequence, bool of_truths, Text *out) {
    Pattern pattern = {.sequence = sequence, .modulus = sequence->step * (int64_t)sequence->period};
    for (size_t i = sequence->count - sequence->period; i < sequence->count; i++) {
        Wide risen;
        size_t entry = entry_of(&pattern, i, &risen);
        risen = sequence->answers[i] - risen;
        if (risen > LARGEST_NUMBER || risen < -LARGEST_NUMBER)
            return -1;
        pattern.entries[entry] = (int64_t)risen;
    }
    /* A tail that is constant explains nothing of what comes before it. */
    size_t most = sequence->period == 1 ? 4 : 8 + 2 * sequence->period;
    pattern.cost = sequence->period == 1 ? 0 : 2 + number_cost(pattern.modulus);
    if (of_truths) {
        write_truths(&pattern, out);
    } else {
        write_exceptions(&pattern, most, out);
        write_numbers(&pattern, out);
    }
    return pattern.exceptions <= most ? pattern.cost : -1;
}
