#include "verbs/count/groups.h"

#include "base/memory.h"
#include "question/row.h"

#include <stdlib.h>

const Option option_by = {TAKES(TEXT, "by", "FIELD"),
                          .help = "count the positions with each value of a field"};
const Option option_mod = {TAKES(INTEGER, "mod", "M"), .least = 1,
                           .help = "give the result modulo M"};

enum { MOST_HELD = 1 << 16 };

Groups groups_new(Question *question) {
    return (Groups){question, .places.context = question->context,
                    .key = text_new(question->context)};
}

static zm_status add_to_summary(Groups *groups, const Value *group, const mpz_t amount) {
    Summary *summary = &groups->question->summary;
    if (!group)
        return summary_add_big(summary, 0, amount);
    CLEANUP(text_free) Text label = text_new(summary->context);
    if (value_has_text(group))
        text_add(&label, group->text);
    else if (group->kind != VALUE_NONE)
        text_add_number(&label, group->number);
    TRY(text_status(&label));
    return summary_add_labelled(summary, group->kind == VALUE_INTEGER ? VALUE_DIGITS : group->kind,
                                text_string(&label), amount);
}

static zm_status add_big(Groups *groups, const Value *group, const Value *term, uint64_t times) {
    Context *context = groups->question->context;
    TRY(memory_try_for_gmp(context, 0));
    CLEANUP(big_clear) mpz_t product;
    mpz_init(product);
    bool is_big = term->kind == VALUE_DIGITS;
    if (is_big)
        TRY(big_read(context, term->text, product));
    mpz_mul(product, is_big ? product : big_of(term->number), big_of(times));
    return add_to_summary(groups, group, product);
}

/* A value's key is its kind, and then its number or its text with the NUL. */
static zm_status find_total(Groups *groups, const Value *group, Wide **out) {
    Context *context = groups->question->context;
    if (groups->places.count == MOST_HELD)
        TRY(groups_flush(groups));
    text_cut(&groups->key, 0);
    text_add_char(&groups->key, (char)group->kind);
    if (value_has_text(group))
        text_add_bytes(&groups->key, group->text, strlen(group->text) + 1);
    else if (group->kind != VALUE_NONE)
        text_add_bytes(&groups->key, &group->number, sizeof group->number);
    TRY(text_status(&groups->key));
    if (groups->places.count == groups->room)
        TRY(memory_grow(context, &groups->totals, &groups->room, groups->room + 1, sizeof(Wide)));
    Handle handle;
    TRY(key_table_add_bytes(&groups->places, groups->key.bytes, groups->key.length, &handle));
    uint64_t *place = key_table_cell(&groups->places, handle);
    if (!*place)
        groups->totals[(*place = groups->places.count) - 1] = 0;
    *out = &groups->totals[*place - 1];
    return ZM_OK;
}

zm_status groups_add(Groups *groups, const Value *group, const Value *term, uint64_t times) {
    Wide *total = &groups->only, sum;
    if (group)
        TRY(find_total(groups, group, &total));
    if (term->kind == VALUE_DIGITS ||
        (times != 1 && (term->number > INT64_MAX || term->number < -INT64_MAX)) ||
        __builtin_add_overflow(*total, term->number * times, &sum))
        return add_big(groups, group, term, times);
    *total = sum;
    return ZM_OK;
}

zm_status groups_flush(Groups *groups) {
    const KeyTable *places = &groups->places;
    if (!option_given(&groups->question->options, &option_by))
        TRY(add_to_summary(groups, NULL, big_of(groups->only)));
    groups->only = 0;
    for (Handle handle = 0; (handle = key_table_next(places, handle));) {
        size_t size;
        const char *key = key_table_bytes(places, handle, &size);
        Value group = value_spelt((ValueKind)*key, key + 1);
        if (!value_has_text(&group))
            memcpy(&group.number, key + 1, size - 1);
        TRY(add_to_summary(groups, &group,
                           big_of(groups->totals[*key_table_cell(places, handle) - 1])));
    }
    key_table_cut(&groups->places, 0);
    return ZM_OK;
}

void groups_free(Groups *groups) {
    key_table_free(&groups->places);
    text_free(&groups->key);
    memory_free(groups->question->context, groups->totals);
}

zm_status write_total(const Question *question, mpz_srcptr total, Text *out) {
    TRY(big_try_room(question->context, total));
    CLEANUP(big_clear) mpz_t result;
    mpz_init_set(result, total);
    if (option_given(&question->options, &option_mod))
        mpz_fdiv_r(result, result, big_of(option_number(&question->options, &option_mod, 0)));
    text_add_big(out, result);
    return text_status(out);
}

/* Numbers come first, then other values in the order of their text, and last the lack of one. */
typedef struct Ranked {
    const Total *total;
    enum { RANK_NUMBER, RANK_TEXT, RANK_NONE } rank;
    mpq_t number;
} Ranked;

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    return a->rank != b->rank       ? ORDER(a->rank, b->rank)
           : a->rank == RANK_NUMBER ? mpq_cmp(a->number, b->number)
                                    : strcmp(a->total->label, b->total->label);
}

static zm_status rank_total(Context *context, const Total *total, Ranked *out) {
    if (!total->label || (total->key != VALUE_NONE && total->key != VALUE_TEXT &&
                          (total->key < VALUE_DIGITS || total->key > VALUE_GAME)))
        return fail_input(context, "a saved total is of no known kind: run the question again");
    TRY(memory_try_for_gmp(context, 4 * (double)strlen(total->label)));
    mpq_init(out->number);
    out->total = total;
    bool is_number = total->key >= VALUE_DIGITS && !mpq_set_str(out->number, total->label, 10) &&
                     mpz_sgn(mpq_denref(out->number)) > 0;
    out->rank = is_number ? RANK_NUMBER : total->key == VALUE_NONE ? RANK_NONE : RANK_TEXT;
    return ZM_OK;
}

static Face face_of(const char *name, const Summary *summary) {
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (!strcmp(name, field_name(field)))
            return field_face(field);
    return summary->count && summary->totals->key == VALUE_TEXT ? FACE_CODE : FACE_NUMBER;
}

static zm_status print_ranked(Question *question, const char *by, const Ranked *ranked,
                              size_t count) {
    Output *output = &question->output;
    const char *names[] = {by, "count"};
    Face faces[] = {face_of(by, &question->summary), FACE_NUMBER};
    Columns columns = {output_is_for_people(output) ? FORMAT_BFILE : output->format, 2, names, NULL,
                       faces};
    CLEANUP(text_free) Text digits = text_new(question->context);
    columns_header(&columns, &output->text);
    for (size_t i = 0; i < count; i++) {
        const Total *total = ranked[i].total;
        text_cut(&digits, 0);
        TRY(write_total(question, total->amount, &digits));
        Value cells[] = {value_spelt((ValueKind)total->key, total->label),
                         value_digits(digits.bytes)};
        if (ranked[i].rank == RANK_NONE && output_is_for_people(output))
            cells[0] = value_text("-");
        TRY(output_row(output, &columns, cells));
        TRY(i + 1 < count ? output_drain(output) : output_keep(output, names, cells, 2));
    }
    columns_footer(columns.format, &output->text);
    return ZM_OK;
}

zm_status groups_print(Question *question, const char *by) {
    const Summary *summary = &question->summary;
    Ranked *ranked = memory_new(question->context, summary->count, sizeof *ranked);
    zm_status status = ranked ? ZM_OK : ZM_LIMIT;
    size_t count = 0;
    while (status == ZM_OK && count < summary->count &&
           (status = rank_total(question->context, &summary->totals[count], &ranked[count])) ==
               ZM_OK)
        count++;
    if (status == ZM_OK) {
        qsort(ranked, count, sizeof *ranked, compare_ranked);
        status = print_ranked(question, by, ranked, count);
    }
    while (count)
        mpq_clear(ranked[--count].number);
    memory_free(question->context, ranked);
    return status;
}
