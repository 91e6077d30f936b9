#include "question/shard/summary.h"

#include "base/cleanup.h"
#include "base/memory.h"

#include <stdlib.h>

/* With this few totals a key is looked up. With more it is appended, and settled later. */
enum { FEW = 16 };

static int by_key(const void *left, const void *right) {
    const Total *a = left, *b = right;
    return a->key != b->key       ? ORDER(a->key, b->key)
           : a->label && b->label ? strcmp(a->label, b->label)
                                  : ORDER(!b->label, !a->label);
}

static void total_free(Summary *summary, Total *total) {
    mpz_clear(total->amount);
    memory_free(summary->context, total->label);
}

void summary_settle(Summary *summary) {
    if (!summary->count)
        return;
    qsort(summary->totals, summary->count, sizeof(Total), by_key);
    Total *kept = summary->totals;
    for (Total *next = kept + 1; next < summary->totals + summary->count; next++)
        if (!by_key(next, kept)) {
            mpz_add(kept->amount, kept->amount, next->amount);
            total_free(summary, next);
        } else {
            *++kept = *next;
        }
    summary->count = (size_t)(kept + 1 - summary->totals);
}

static Total *find_total(const Summary *summary, int64_t key, const char *label) {
    Total wanted = {.key = key, .label = (char *)label};
    for (size_t i = 0; i < summary->count; i++)
        if (!by_key(&summary->totals[i], &wanted))
            return &summary->totals[i];
    return NULL;
}

zm_status summary_add_labelled(Summary *summary, int64_t key, const char *label,
                               const mpz_t amount) {
    Total *total = summary->count <= FEW ? find_total(summary, key, label) : NULL;
    if (total) {
        TRY(big_try_room(summary->context,
                         mpz_cmpabs(amount, total->amount) > 0 ? amount : total->amount));
        mpz_add(total->amount, total->amount, amount);
        return ZM_OK;
    }
    if (summary->count == summary->room) {
        summary_settle(summary);
        TRY(memory_grow(summary->context, &summary->totals, &summary->room, 2 * summary->count + 1,
                        sizeof(Total)));
    }
    TRY(big_try_room(summary->context, amount));
    char *copy = label ? memory_copy_text(summary->context, label, strlen(label)) : NULL;
    if (label && !copy)
        return ZM_LIMIT;
    total = &summary->totals[summary->count++];
    total->key = key;
    total->label = copy;
    mpz_init_set(total->amount, amount);
    return ZM_OK;
}

zm_status summary_add_big(Summary *summary, int64_t key, const mpz_t amount) {
    return summary_add_labelled(summary, key, NULL, amount);
}

zm_status summary_add(Summary *summary, int64_t key, Wide amount) {
    return summary_add_big(summary, key, big_of(amount));
}

mpz_srcptr summary_total(const Summary *summary, int64_t key) {
    const Total *total = find_total(summary, key, NULL);
    return total ? total->amount : NULL;
}

zm_status summary_offer(Summary *summary, Wide rank, const char *text, size_t length) {
    if (summary->has_best && summary->rank <= rank)
        return ZM_OK;
    summary->has_best = true;
    summary->rank = rank;
    summary->best.context = summary->context;
    text_cut(&summary->best, 0);
    text_add_bytes(&summary->best, text, length);
    return text_status(&summary->best);
}

void summary_pack(Summary *summary, Text *out) {
    summary_settle(summary);
    pack_number(out, summary->count);
    for (size_t i = 0; i < summary->count; i++) {
        pack_number(out, (uint64_t)summary->totals[i].key);
        size_t digits = pack_begin(out);
        text_add_big(out, summary->totals[i].amount);
        if (summary->totals[i].label)
            text_format(out, " %s", summary->totals[i].label);
        pack_end(out, digits);
    }
    pack_number(out, summary->has_best);
    pack_number(out, (uint64_t)summary->rank);
    pack_number(out, (uint64_t)((UWide)summary->rank >> 64));
    pack_bytes(out, text_string(&summary->best), summary->best.length);
}

zm_status summary_unpack(Summary *summary, Unpacker *in) {
    mpz_t amount;
    mpz_init(amount);
    zm_status status = ZM_OK;
    for (uint64_t left = unpack_number(in); left && !in->broken && status == ZM_OK; left--) {
        int64_t key = (int64_t)unpack_number(in);
        const char *total = unpack_bytes(in, NULL), *blank = strchr(total, ' ');
        CLEANUP(text_free) Text digits = text_new(summary->context);
        text_add_bytes(&digits, total, strcspn(total, " "));
        status =
            digits.failed ? ZM_LIMIT : big_read(summary->context, text_string(&digits), amount);
        in->broken |= status == ZM_BAD_INPUT;
        if (!in->broken && status == ZM_OK)
            status = summary_add_labelled(summary, key, blank ? blank + 1 : NULL, amount);
    }
    mpz_clear(amount);
    TRY(status == ZM_BAD_INPUT ? ZM_OK : status);
    bool has_best = unpack_number(in);
    UWide rank = unpack_number(in);
    rank |= (UWide)unpack_number(in) << 64;
    size_t length;
    const char *best = unpack_bytes(in, &length);
    return has_best && !in->broken ? summary_offer(summary, (Wide)rank, best, length) : ZM_OK;
}

void summary_free(Summary *summary) {
    for (size_t i = 0; i < summary->count; i++)
        total_free(summary, &summary->totals[i]);
    memory_free(summary->context, summary->totals);
    text_free(&summary->best);
    *summary = (Summary){.context = summary->context};
}
