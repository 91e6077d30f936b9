/* Writes each position as the search finds its value. Before it go the forms and the sums that a
 * checker needs for it, each after those that it needs in turn. */
#include "games/rules/value_proof.h"

#include "engines/partisan/partisan.h"
#include "store/key_table.h"

#include <stdlib.h>

typedef enum FormKind { KIND_NUMBER, KIND_NIMBER, KIND_OTHER, KIND_COUNT } FormKind;

/* The line of the sum a + b, where a >= b. If b is 0, it is the line that defines the form a. */
typedef struct Line {
    Form a, b;
} Line;

typedef struct Term {
    uint64_t number; /* of its form, in the certificate */
    Form form;
} Term;

typedef struct ValueProof {
    Certificate *certificate;
    Rules *rules;
    Forms *forms;
    Partisan *search;
    KeyTable written; /* of lines; the cell of a form's is its number */
    uint64_t form_count;
    Line *pending; /* a stack, since a run of ups may be long */
    size_t pending_count, pending_room;
    Term *terms;
    size_t term_room;
    MoveList moves;
    Text word;
} ValueProof;

static FormKind kind_of(const ValueProof *proof, Form form) {
    Plain plain;
    if (!form_is_plain(proof->forms, form, &plain) || plain.ups || (plain.number && plain.star))
        return KIND_OTHER;
    return plain.star ? KIND_NIMBER : KIND_NUMBER;
}

static uint64_t number_of(const ValueProof *proof, Form form) {
    Line line = {form, FORM_ZERO};
    return *key_table_cell(&proof->written,
                           key_table_find_bytes(&proof->written, &line, sizeof line));
}

static bool is_missing(const ValueProof *proof, Line line) {
    FormKind kind = kind_of(proof, line.a);
    return (kind == KIND_OTHER || (line.b && kind != kind_of(proof, line.b))) &&
           !key_table_find_bytes(&proof->written, &line, sizeof line);
}

static void write_value(ValueProof *proof, Form form) {
    Text *word = &proof->word;
    FormKind kind = kind_of(proof, form);
    Plain plain = {0};
    form_is_plain(proof->forms, form, &plain);
    text_cut(word, 0);
    text_add(word, kind == KIND_OTHER ? "#" : kind == KIND_NIMBER ? "*" : "");
    if (kind == KIND_NUMBER)
        dyadic_write(word, plain.number);
    else if (kind == KIND_OTHER)
        text_add_number(word, number_of(proof, form));
    else if (plain.star > 1)
        text_add_number(word, plain.star);
    certificate_word(proof->certificate, text_string(word));
}

static zm_status end_line(ValueProof *proof) {
    TRY(forms_status(proof->forms));
    TRY(text_status(&proof->word));
    return certificate_poll(proof->certificate);
}

static zm_status write_line(ValueProof *proof, Line line) {
    Certificate *certificate = proof->certificate;
    Handle handle;
    TRY(key_table_add_bytes(&proof->written, &line, sizeof line, &handle));
    *key_table_cell(&proof->written, handle) = line.b ? 0 : ++proof->form_count;
    certificate_line(certificate, "%s", line.b ? "sum" : "form");
    write_value(proof, line.a);
    if (line.b) {
        Form sum = form_add(proof->forms, line.a, line.b);
        TRY(forms_status(proof->forms));
        certificate_word(certificate, "+");
        write_value(proof, line.b);
        certificate_word(certificate, "=");
        write_value(proof, sum);
        return end_line(proof);
    }
    for (Player player = LEFT; player <= RIGHT; player++) {
        certificate_word(certificate, player == LEFT ? "=" : "|");
        for (uint32_t i = 0; i < form_option_count(proof->forms, line.a, player); i++)
            write_value(proof, form_option(proof->forms, line.a, player, i));
    }
    return end_line(proof);
}

static zm_status push_if_missing(ValueProof *proof, Form a, Form b) {
    Line line = a < b ? (Line){b, a} : (Line){a, b};
    if (!is_missing(proof, line))
        return ZM_OK;
    TRY(memory_grow(proof->rules->context, &proof->pending, &proof->pending_room,
                    proof->pending_count + 1, sizeof line));
    proof->pending[proof->pending_count++] = line;
    return ZM_OK;
}

/* A checker makes no move in a number that is added to something else. */
static zm_status push_options(ValueProof *proof, Form form, Form other) {
    if (form_is_number(proof->forms, form))
        return ZM_OK;
    for (Player player = LEFT; player <= RIGHT; player++)
        for (uint32_t i = 0; i < form_option_count(proof->forms, form, player); i++)
            TRY(push_if_missing(proof, form_option(proof->forms, form, player, i), other));
    return ZM_OK;
}

static zm_status push_needs(ValueProof *proof, Line line) {
    enum { BYTES_OF_A_FORM = 128 };
    Plain plain;
    if (!line.b && proof->pending_count == 1 && form_is_plain(proof->forms, line.a, &plain))
        TRY(memory_require(proof->rules->context, (double)llabs(plain.ups) * BYTES_OF_A_FORM,
                           "a certificate with a form for each of so many ups"));
    TRY(push_options(proof, line.a, line.b));
    TRY(push_options(proof, line.b, line.a));
    if (line.b)
        TRY(push_if_missing(proof, form_add(proof->forms, line.a, line.b), FORM_ZERO));
    return end_line(proof);
}

/* Writes the line of a + b, or that of the form a if b is 0, unless a checker has no need of it. */
static zm_status provide(ValueProof *proof, Form a, Form b) {
    TRY(push_if_missing(proof, a, b));
    while (proof->pending_count) {
        size_t count = proof->pending_count;
        Line line = proof->pending[count - 1];
        if (is_missing(proof, line)) {
            TRY(push_needs(proof, line));
            if (proof->pending_count > count)
                continue;
            TRY(write_line(proof, line));
        }
        proof->pending_count--;
    }
    return ZM_OK;
}

static zm_status add_to(ValueProof *proof, Form *sum, Form term) {
    TRY(provide(proof, *sum, term));
    *sum = form_add(proof->forms, *sum, term);
    return forms_status(proof->forms);
}

static int compare_terms(const void *a, const void *b) {
    return ORDER(((const Term *)a)->number, ((const Term *)b)->number);
}

/* Adds parts that have been written, in the order in which a checker does. */
static zm_status add_parts(ValueProof *proof, State parts, Form *out) {
    Form sums[KIND_COUNT] = {0};
    size_t count = 0;
    for (const int64_t *record = parts.first; record < parts.end; record = record_after(record)) {
        if (!record_is_part(record))
            continue;
        Form value = partisan_recall(proof->search, record_position(record, 0));
        FormKind kind = kind_of(proof, value);
        if (kind != KIND_OTHER) {
            TRY(add_to(proof, &sums[kind], value));
            continue;
        }
        TRY(memory_grow(proof->rules->context, &proof->terms, &proof->term_room, count + 1,
                        sizeof(Term)));
        proof->terms[count++] = (Term){number_of(proof, value), value};
    }
    if (count > 1)
        qsort(proof->terms, count, sizeof(Term), compare_terms);
    *out = FORM_ZERO;
    for (size_t i = 0; i < count; i++)
        TRY(add_to(proof, out, proof->terms[i].form));
    TRY(add_to(proof, out, sums[KIND_NIMBER]));
    return add_to(proof, out, sums[KIND_NUMBER]);
}

static zm_status provide_sums(ValueProof *proof, Position position) {
    Result result;
    Form sum;
    TRY(rules_expand(proof->rules, position, &proof->moves, &result));
    for (Step step = {0}; step_next(&proof->moves, &step);)
        if (step.parts > 1)
            TRY(add_parts(proof, (State){step.first, step.end, 0}, &sum));
    return ZM_OK;
}

static zm_status write_position(void *user, Position position, Form value) {
    ValueProof *proof = user;
    if (partisan_report(proof->search).has_sums)
        for (int turn = 0; turn <= proof->rules->partisan; turn++)
            TRY(provide_sums(proof, (Position){position.items, position.count, turn}));
    TRY(provide(proof, value, FORM_ZERO));
    certificate_break(proof->certificate);
    write_value(proof, value);
    certificate_position(proof->certificate, proof->rules, position);
    return end_line(proof);
}

static zm_status write_proof(ValueProof *proof, State start, Form claim, Form *found) {
    certificate_line(proof->certificate, "forms");
    TRY(provide(proof, claim, FORM_ZERO));
    certificate_line(proof->certificate, "value");
    write_value(proof, claim);
    partisan_watch(proof->search, write_position, proof);
    for (const int64_t *record = start.first; record < start.end; record = record_after(record))
        if (record_is_part(record))
            TRY(partisan_value(proof->search, record_position(record, 0), found));
    TRY(add_parts(proof, start, found));
    return end_line(proof);
}

zm_status value_proof_write(Certificate *certificate, Rules *rules, State start, Forms *forms,
                            Form claim, Form *found) {
    Context *context = rules->context;
    Effort effort = {.context = context};
    ValueProof proof = {certificate, rules, forms, .word = text_new(context)};
    proof.written.context = proof.moves.context = context;
    zm_status status = partisan_new(rules, &effort, forms, true, &proof.search);
    if (status == ZM_OK)
        status = write_proof(&proof, start, claim, found);
    partisan_free(proof.search);
    key_table_free(&proof.written);
    memory_free(context, proof.pending);
    memory_free(context, proof.terms);
    move_list_free(&proof.moves);
    text_free(&proof.word);
    return status;
}
