/* What a verb that splits knows at the end of its part, in a form that adds up over the parts. */
#pragma once

#include "base/big.h"
#include "base/pack.h"

typedef struct Total {
    int64_t key; /* its meaning is the verb's, and is stored in shards and checkpoints */
    char *label; /* or NULL. It is part of the key. */
    mpz_t amount;
} Total;

typedef struct Summary {
    Context *context;
    Total *totals; /* in `conclude`, each key once, ascending */
    size_t count, room;

    /* The offered text of least rank. Of equals it is the first, or the lowest shard's. */
    bool has_best;
    Wide rank;
    Text best;
} Summary;

zm_status summary_add(Summary *summary, int64_t key, Wide amount);
zm_status summary_add_big(Summary *summary, int64_t key, const mpz_t amount);
zm_status summary_add_labelled(Summary *summary, int64_t key, const char *label,
                               const mpz_t amount);

/* The total for a key, or NULL if nothing was added to it. */
mpz_srcptr summary_total(const Summary *summary, int64_t key);

zm_status summary_offer(Summary *summary, Wide rank, const char *text, size_t length);

/* Puts the totals in order, each key once. */
void summary_settle(Summary *summary);

/* Stores a summary, and adds a stored one to this one. */
void summary_pack(Summary *summary, Text *out);
zm_status summary_unpack(Summary *summary, Unpacker *in);

void summary_free(Summary *summary);
