#include "engines/quotient/presentation.h"

#include "base/cleanup.h"
#include "base/memory.h"

enum { LETTERS = 26 };

/* An element's word is that of `parent`, and then `generator`, its last. */
typedef struct Spelling {
    Element parent, generator;
    bool is_known;
    bool is_chosen; /* whether the element is a generator */
    size_t word;    /* where its word starts in `words` */
} Spelling;

typedef struct Speller {
    const Monoid *monoid;
    Spelling *spellings;
    Element *sorted; /* by their words */
    Text words;      /* each with a NUL */
    Text scratch;
} Speller;

static void speller_free(Speller *speller) {
    memory_free(speller->words.context, speller->spellings);
    memory_free(speller->words.context, speller->sorted);
    text_free(&speller->words);
    text_free(&speller->scratch);
}

void presentation_free(Context *context, Presentation *presentation) {
    value_free(context, &presentation->words);
    value_free(context, &presentation->generators);
    value_free(context, &presentation->losing);
    value_free(context, &presentation->relations);
    *presentation = (Presentation){0};
}

/* Spells the products of the chosen generators, and returns whether that is every element. */
static bool spell(Speller *speller) {
    const Monoid *monoid = speller->monoid;
    for (size_t x = 0; x < monoid->order; x++)
        speller->spellings[x].is_known = !x;
    size_t count = 1;
    for (size_t generator = 1; generator < monoid->order; generator++)
        for (size_t i = 0; speller->spellings[generator].is_chosen && i < count; i++) {
            Element x = monoid_product(monoid, generator, speller->sorted[i]);
            Spelling *spelling = &speller->spellings[x];
            if (spelling->is_known)
                continue;
            *spelling =
                (Spelling){speller->sorted[i], (Element)generator, true, spelling->is_chosen, 0};
            speller->sorted[count++] = x;
        }
    return count == monoid->order;
}

/* The element of an early heap may be a product of later ones. */
static void choose_generators(Speller *speller) {
    const Monoid *monoid = speller->monoid;
    for (size_t x = 0; x < monoid->order; x++)
        speller->spellings[x].is_chosen = monoid_is_generator(monoid, x);
    for (size_t x = 0; x < monoid->order; x++)
        if (speller->spellings[x].is_chosen) {
            speller->spellings[x].is_chosen = false;
            bool is_needed = !spell(speller);
            speller->spellings[x].is_chosen = is_needed;
        }
    spell(speller);
}

static const char *word_of(const Speller *speller, size_t x) {
    return speller->words.bytes + speller->spellings[x].word;
}

/* Puts in `scratch` the word of x, and then a generator that is no earlier than any of its own. */
static void write_product(Speller *speller, size_t x, size_t generator) {
    size_t exponent = 1;
    for (; x && speller->spellings[x].generator == generator; exponent++)
        x = speller->spellings[x].parent;
    text_cut(&speller->scratch, 0);
    text_format(&speller->scratch, "%s%s", x ? word_of(speller, x) : "",
                word_of(speller, generator));
    if (exponent > 1)
        text_format(&speller->scratch, "^%zu", exponent);
}

static zm_status write_words(Speller *speller) {
    Text *words = &speller->words;
    text_add(words, "1");
    for (size_t i = 1, named = 0; i < speller->monoid->order; i++) {
        text_add_char(words, '\0');
        TRY(text_status(words));
        Spelling *spelling = &speller->spellings[speller->sorted[i]];
        spelling->word = words->length;
        if (spelling->parent) {
            write_product(speller, spelling->parent, spelling->generator);
            text_add(words, text_string(&speller->scratch));
            continue;
        }
        text_add_char(words, (char)('a' + named % LETTERS));
        if (named >= LETTERS)
            text_add_number(words, named / LETTERS);
        named++;
    }
    TRY(text_status(&speller->scratch));
    return text_status(words);
}

static zm_status add_item(Context *context, ListBuilder *list, const char *text) {
    Value *item, shared = value_text(text);
    TRY(list_add(context, list, &item));
    return value_copy(context, &shared, item);
}

typedef enum Choice { EVERY_ELEMENT, GENERATORS, LOSING } Choice;

static zm_status list_words(const Speller *speller, Choice choice, Value *out) {
    Context *context = speller->words.context;
    ListBuilder list = {0};
    zm_status status = ZM_OK;
    for (size_t i = 0; i < speller->monoid->order && status == ZM_OK; i++) {
        size_t x = choice == EVERY_ELEMENT ? i : speller->sorted[i];
        if (choice == GENERATORS ? speller->spellings[x].is_chosen
                                 : choice != LOSING || monoid_is_losing(speller->monoid, x))
            status = add_item(context, &list, word_of(speller, x));
    }
    return list_finish(context, &list, status, out);
}

/* Whether the word of x, and then the generator, is a word too. */
static bool extends(const Speller *speller, size_t x, size_t generator) {
    const Spelling *product = &speller->spellings[monoid_product(speller->monoid, generator, x)];
    return product->parent == x && product->generator == generator;
}

/* Whether it is none, but would be one without any one generator of x. */
static bool needs_relation(const Speller *speller, size_t x, size_t generator) {
    if (extends(speller, x, generator))
        return false;
    for (size_t later = 0; x; x = speller->spellings[x].parent) {
        const Spelling *spelling = &speller->spellings[x];
        if (!extends(speller, monoid_product(speller->monoid, later, spelling->parent), generator))
            return false;
        later = monoid_product(speller->monoid, later, spelling->generator);
    }
    return true;
}

static zm_status add_relations(Speller *speller, size_t generator, ListBuilder *list) {
    for (size_t i = 1; i < speller->monoid->order; i++) {
        size_t x = speller->sorted[i];
        if (speller->spellings[x].generator > generator || !needs_relation(speller, x, generator))
            continue;
        write_product(speller, x, generator);
        text_format(&speller->scratch, "=%s",
                    word_of(speller, monoid_product(speller->monoid, x, generator)));
        TRY(text_status(&speller->scratch));
        TRY(add_item(speller->scratch.context, list, speller->scratch.bytes));
    }
    return ZM_OK;
}

zm_status monoid_present(Context *context, const Monoid *monoid, Presentation *out) {
    CLEANUP(speller_free)
    Speller speller = {.monoid = monoid, .words = text_new(context), .scratch = text_new(context)};
    speller.spellings = memory_new(context, monoid->order, sizeof *speller.spellings);
    if (speller.spellings)
        speller.sorted = memory_new(context, monoid->order, sizeof *speller.sorted);
    if (!speller.sorted)
        return ZM_LIMIT;
    choose_generators(&speller);
    TRY(write_words(&speller));
    TRY(list_words(&speller, EVERY_ELEMENT, &out->words));
    TRY(list_words(&speller, GENERATORS, &out->generators));
    TRY(list_words(&speller, LOSING, &out->losing));
    ListBuilder relations = {0};
    zm_status status = ZM_OK;
    for (size_t x = 1; x < monoid->order && status == ZM_OK; x++)
        if (speller.spellings[x].is_chosen)
            status = add_relations(&speller, x, &relations);
    return list_finish(context, &relations, status, &out->relations);
}
