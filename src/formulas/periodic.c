#include "formulas/periodic.h"

#include "base/memory.h"
#include "expr/operation.h"

/* A variable, the distance between two, or a fold of all. */
typedef struct Key {
    Operation op; /* OP_TOTAL for a variable */
    const char *function;
    size_t variable;
} Key;

typedef struct Hunt {
    const Facts *facts;
    size_t longest;
    int64_t *answers;
    uint32_t *borders;
    Text key, formula;
    Formula *best;
} Hunt;

static bool key_at(const Facts *facts, Key key, size_t row, int64_t *out) {
    const int64_t *values = facts_row(facts, row);
    *out = values[key.variable];
    for (size_t i = 1; i < facts->width && key.op != OP_TOTAL; i++)
        if (!small_apply(key.op, *out, values[i], out))
            return false;
    if (*out > LARGEST_NUMBER || *out < -LARGEST_NUMBER)
        return false;
    *out = key.op == OP_SUBTRACT && *out < 0 ? -*out : *out;
    return true;
}

static void write_key(Text *out, const Facts *facts, Key key) {
    if (key.op == OP_TOTAL) {
        write_variable(out, facts, key.variable);
        return;
    }
    const char *gap = key.op == OP_ADD ? " + " : key.op == OP_SUBTRACT ? " - " : ", ";
    text_format(out, "%s(", key.function);
    for (size_t i = 0; i < facts->width; i++) {
        text_add(out, i ? gap : "");
        write_variable(out, facts, i);
    }
    text_add_char(out, ')');
}

/* Gives false unless the keys are evenly spaced, and each has one answer. */
static bool lay_out(const Hunt *hunt, Key key, Sequence *sequence) {
    const Facts *facts = hunt->facts;
    int64_t least = INT64_MAX, most = INT64_MIN, step = 0, value;
    for (size_t row = 0; row < facts->count; row++) {
        if (!key_at(facts, key, row, &value))
            return false;
        if (row && step != 1)
            small_gcd(value - least, step, &step);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    if (!step || (uint64_t)((most - least) / step) >= facts->count)
        return false;
    size_t count = (size_t)((most - least) / step) + 1, filled = 0;
    for (size_t i = 0; i < count; i++)
        hunt->answers[i] = NO_ANSWER;
    for (size_t row = 0; row < facts->count; row++) {
        key_at(facts, key, row, &value);
        int64_t *answer = &hunt->answers[(value - least) / step];
        if (*answer != NO_ANSWER && *answer != facts_answer(facts, row))
            return false;
        filled += *answer == NO_ANSWER;
        *answer = facts_answer(facts, row);
    }
    *sequence = (Sequence){.first = least, .step = step, .answers = hunt->answers, .count = count};
    return filled == count;
}

/* Counted from the end: an answer, or the rise to it. */
static int64_t item(const Sequence *sequence, bool of_rises, size_t back) {
    const int64_t *answer = &sequence->answers[sequence->count - 1 - back];
    return of_rises ? answer[0] - answer[-1] : answer[0];
}

/* The period under which the longest tail repeats, or 0. Read backwards a tail is a prefix, and the
 * Knuth-Morris-Pratt borders give the least period of every prefix. */
static size_t find_period(const Hunt *hunt, const Sequence *sequence, bool of_rises) {
    size_t period = 0, repeated = 0;
    hunt->borders[0] = 0;
    for (size_t i = 1, border = 0; i + of_rises < sequence->count; i++) {
        int64_t next = item(sequence, of_rises, i);
        while (border && item(sequence, of_rises, border) != next)
            border = hunt->borders[border - 1];
        border += item(sequence, of_rises, border) == next;
        hunt->borders[i] = (uint32_t)border;
        size_t least = i + 1 - border;
        if (border >= least && least <= hunt->longest && border > repeated) {
            repeated = border;
            period = least;
        }
    }
    return period;
}

static zm_status try_key(Hunt *hunt, Key key) {
    const Facts *facts = hunt->facts;
    Sequence sequence;
    TRY(context_poll(facts->context));
    if (!lay_out(hunt, key, &sequence))
        return ZM_OK;
    text_cut(&hunt->key, 0);
    write_key(&hunt->key, facts, key);
    sequence.key = text_string(&hunt->key);
    int key_cost = key.op == OP_TOTAL ? 2 : 6 + (int)facts->width;
    const int64_t *last = &sequence.answers[sequence.count - 1];
    for (int of_rises = 0; of_rises <= !facts->are_truths; of_rises++) {
        sequence.period = find_period(hunt, &sequence, of_rises);
        if (!sequence.period)
            continue;
        sequence.saltus = *last - *(last - sequence.period);
        text_cut(&hunt->formula, 0);
        int cost = period_write(&sequence, facts->are_truths, &hunt->formula);
        if (cost >= 0 && cost + key_cost < hunt->best->cost) {
            formula_restart(hunt->best, cost + key_cost);
            text_add(&hunt->best->text, text_string(&hunt->formula));
        }
    }
    TRY(text_status(&hunt->key));
    TRY(text_status(&hunt->formula));
    return text_status(&hunt->best->text);
}

static zm_status try_keys(Hunt *hunt) {
    static const Key folds[] = {{OP_ADD, "", 0},
                                {OP_MIN, "min", 0},
                                {OP_MAX, "max", 0},
                                {OP_XOR, "xor", 0},
                                {OP_GCD, "gcd", 0}};
    size_t width = hunt->facts->width;
    for (size_t i = 0; i < width; i++)
        TRY(try_key(hunt, (Key){OP_TOTAL, NULL, i}));
    for (size_t i = 0; i < COUNT_OF(folds) && width > 1; i++)
        TRY(try_key(hunt, folds[i]));
    return width == 2 ? try_key(hunt, (Key){OP_SUBTRACT, "abs", 0}) : ZM_OK;
}

zm_status fit_period(const Facts *facts, size_t longest, Formula *best) {
    Context *context = facts->context;
    Hunt hunt = {.facts = facts,
                 .longest = longest < MOST_PERIOD ? longest : MOST_PERIOD,
                 .answers = memory_new(context, facts->count, sizeof(int64_t)),
                 .key = text_new(context),
                 .formula = text_new(context),
                 .best = best};
    if (hunt.answers)
        hunt.borders = memory_new(context, facts->count, sizeof(uint32_t));
    zm_status status = hunt.borders ? try_keys(&hunt) : ZM_LIMIT;
    memory_free(context, hunt.answers);
    memory_free(context, hunt.borders);
    text_free(&hunt.key);
    text_free(&hunt.formula);
    return status;
}
