/* Writes forms. Each follower is first given its style and the order of its options, which depend
 * on its value alone. */
#include "forms/notation.h"
#include "forms/parts.h"

#include <inttypes.h>

enum { MOST_BARS = 4 };

/* In the order in which options are listed, as far as STYLE_SWITCH. */
typedef enum Style {
    STYLE_NUMBER,
    STYLE_STAR,
    STYLE_UPS, /* any other plain form, or an uptimal */
    STYLE_SWITCH,
    STYLE_TINY,
    STYLE_MINY,
    STYLE_BRACES
} Style;

typedef struct Spelling {
    Plain plain; /* for a tiny or a miny, the number before it */
    Form form, subscript;
    Style style;
    int64_t power; /* the n of ^[n], minus that of ^<n>, or 0 */
    int bars;      /* between its own options */
    size_t sorted; /* where the spellings of its options start, in `options` */
    double length; /* a little less than its text's */
} Spelling;

typedef struct Writer {
    Forms *forms;
    KeyTable places; /* of each form's spelling, from 1 */
    Spelling *spellings;
    size_t count, room;
    IntList options;
    Text *out;
    size_t end; /* the length at which to stop */
} Writer;

Form form_uptimal(Forms *forms, int64_t n, bool is_run) {
    Form star = form_of_plain(forms, (Plain){.star = 1}), run = FORM_ZERO;
    for (int64_t k = !is_run; k < n && forms->status == ZM_OK; k++)
        run = form_of_pair(forms, run, star);
    return is_run ? run : form_of_pair(forms, FORM_ZERO, form_subtract(forms, star, run));
}

static bool has_only_plain_options(Forms *forms, Form form, Player player) {
    EACH_OPTION (option, forms, form, player)
        if (!forms->records[option].plain)
            return false;
    return true;
}

/* A number, plus or minus ^[n] or ^<n>, plus a star, nests n - 1 deep. */
static bool find_uptimal(Forms *forms, Spelling *spelling) {
    Form form = spelling->form;
    const Record record = forms->records[form];
    if (record.rough[LEFT] != record.rough[RIGHT] ||
        (!has_only_plain_options(forms, form, LEFT) && !has_only_plain_options(forms, form, RIGHT)))
        return false;
    int64_t n = record.depth + 1, star = form_largest_star(forms, form);
    const int64_t stars[] = {0, 1, star, star ^ 1};
    Dyadic number = form_thermograph(forms, form).stops[LEFT];
    for (int kind = 0; kind < 4; kind++) {
        bool is_run = kind & 1, is_down = kind & 2;
        if (!has_only_plain_options(forms, form, is_run != is_down))
            continue;
        Form uptimal = form_times(forms, is_down ? -1 : 1, form_uptimal(forms, n, is_run));
        for (size_t i = 0; i < COUNT_OF(stars); i++)
            if (form_add(forms, uptimal, form_of_plain(forms, (Plain){number, 0, stars[i]})) ==
                form) {
                spelling->plain = (Plain){number, is_down ? -1 : 1, stars[i]};
                spelling->power = is_run ? n : -n;
                return true;
            }
    }
    return false;
}

static bool is_pair(Forms *forms, Form form) {
    return count_options(forms, form, LEFT) == 1 && count_options(forms, form, RIGHT) == 1;
}

/* For Left, {x || x | x - G} is x + Tiny(G), if the mean of G is positive. */
static bool find_tiny(Forms *forms, Player player, Spelling *spelling) {
    if (!is_pair(forms, spelling->form))
        return false;
    Form number = option_at(forms, spelling->form, player, 0);
    Form threat = option_at(forms, spelling->form, opponent(player), 0);
    if (!form_is_number(forms, number) || !is_pair(forms, threat) ||
        option_at(forms, threat, player, 0) != number)
        return false;
    Form loss = form_subtract(forms, number, option_at(forms, threat, opponent(player), 0));
    spelling->subscript = player ? form_negate(forms, loss) : loss;
    return form_thermograph(forms, spelling->subscript).mean > 0 &&
           form_is_plain(forms, number, &spelling->plain);
}

static Style choose_style(Forms *forms, Spelling *spelling) {
    const Plain *plain = &spelling->plain;
    if (form_is_plain(forms, spelling->form, &spelling->plain))
        return plain->ups || (plain->star && plain->number) ? STYLE_UPS
               : plain->star                                ? STYLE_STAR
                                                            : STYLE_NUMBER;
    return find_uptimal(forms, spelling)                          ? STYLE_UPS
           : form_negate(forms, spelling->form) == spelling->form ? STYLE_SWITCH
           : find_tiny(forms, LEFT, spelling)                     ? STYLE_TINY
           : find_tiny(forms, RIGHT, spelling)                    ? STYLE_MINY
                                                                  : STYLE_BRACES;
}

static size_t count_of(const Writer *writer, const Spelling *spelling, Player player) {
    return writer->forms->records[spelling->form].counts[player];
}

static const Spelling *option_of(const Writer *writer, const Spelling *spelling, Player player,
                                 size_t index) {
    size_t first = spelling->sorted + (player ? count_of(writer, spelling, LEFT) : 0);
    return &writer->spellings[writer->options.at[first + index]];
}

static int compare(const Writer *writer, const Spelling *a, const Spelling *b) {
    if (a->style < STYLE_SWITCH || b->style < STYLE_SWITCH) {
        const int orders[] = {ORDER(a->style, b->style), ORDER(a->plain.number, b->plain.number),
                              ORDER(a->plain.ups, b->plain.ups), ORDER(a->power, b->power)};
        for (size_t i = 0; i < COUNT_OF(orders); i++)
            if (orders[i])
                return orders[i];
        return ORDER(a->plain.star, b->plain.star);
    }
    for (Player player = LEFT; player <= RIGHT; player++) {
        size_t counts[] = {count_of(writer, a, player), count_of(writer, b, player)};
        for (size_t i = 0; i < counts[0] && i < counts[1]; i++) {
            const Spelling *x = option_of(writer, a, player, i),
                           *y = option_of(writer, b, player, i);
            if (x != y)
                return compare(writer, x, y);
        }
        if (counts[0] != counts[1])
            return ORDER(counts[0], counts[1]);
    }
    return 0;
}

static size_t spell(Writer *writer, Form form);

/* Adds the spelling to the end of `options`, and moves it to its place among those from `first`. */
static void insert_option(Writer *writer, size_t first, size_t spelling) {
    Forms *forms = writer->forms;
    if (!forms_note(forms, int_list_push(forms->context, &writer->options, 0)))
        return;
    int64_t *at = writer->options.at;
    size_t place = writer->options.count - 1;
    for (; place > first &&
           compare(writer, &writer->spellings[at[place - 1]], &writer->spellings[spelling]) > 0;
         place--)
        at[place] = at[place - 1];
    at[place] = (int64_t)spelling;
}

static void order_options(Writer *writer, Spelling *spelling) {
    Forms *forms = writer->forms;
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, spelling->form, player)
            spell(writer, option);
    if (spelling->style == STYLE_TINY || spelling->style == STYLE_MINY)
        spell(writer, spelling->subscript);
    spelling->sorted = writer->options.count;
    spelling->bars = 1;
    for (Player player = LEFT; player <= RIGHT; player++) {
        size_t first = writer->options.count;
        EACH_OPTION (option, forms, spelling->form, player) {
            size_t place = spell(writer, option);
            if (forms->status != ZM_OK)
                return;
            const Spelling *inner = &writer->spellings[place];
            insert_option(writer, first, place);
            if (count_of(writer, spelling, player) == 1 && inner->style == STYLE_BRACES &&
                inner->bars < MOST_BARS && inner->bars >= spelling->bars)
                spelling->bars = inner->bars + 1;
            if (spelling->style == STYLE_BRACES || (spelling->style == STYLE_SWITCH && !player))
                spelling->length += inner->length;
        }
    }
}

/* Gives the place of the form's spelling. */
static size_t spell(Writer *writer, Form form) {
    Forms *forms = writer->forms;
    Handle handle;
    if (!forms_note(forms, key_table_add_bytes(&writer->places, &form, sizeof form, &handle)))
        return 0;
    if (!*key_table_cell(&writer->places, handle) && forms_enter(forms)) {
        Spelling spelling = {.form = form, .length = 1};
        spelling.style = choose_style(forms, &spelling);
        if (spelling.style >= STYLE_SWITCH)
            order_options(writer, &spelling);
        forms_leave(forms);
        if (forms_note(forms, memory_grow(forms->context, &writer->spellings, &writer->room,
                                          writer->count + 1, sizeof spelling))) {
            writer->spellings[writer->count++] = spelling;
            *key_table_cell(&writer->places, handle) = writer->count;
        }
    }
    return (size_t)*key_table_cell(&writer->places, handle) - 1;
}

static void write_plain(Text *out, const Spelling *spelling) {
    Plain plain = spelling->plain;
    int64_t ups = plain.ups < 0 ? -plain.ups : plain.ups;
    if (plain.number || spelling->style == STYLE_NUMBER)
        dyadic_write(out, plain.number);
    text_repeat(out, plain.ups < 0 ? 'v' : '^', ups > 2 ? 1 : (size_t)ups);
    if (ups > 2)
        text_add_number(out, ups);
    if (spelling->power)
        text_format(out, spelling->power > 0 ? "[%" PRId64 "]" : "<%" PRId64 ">",
                    spelling->power > 0 ? spelling->power : -spelling->power);
    text_add(out, plain.star ? "*" : "");
    if (plain.star > 1)
        text_add_number(out, plain.star);
}

static void write(Writer *writer, const Spelling *spelling, bool needs_braces);

static void write_options(Writer *writer, const Spelling *spelling, Player player) {
    size_t count = count_of(writer, spelling, player);
    for (size_t i = 0; i < count; i++) {
        text_add(writer->out, i ? "," : "");
        write(writer, option_of(writer, spelling, player, i),
              count > 1 || spelling->style == STYLE_SWITCH);
    }
}

static void write_switch(Writer *writer, const Spelling *spelling) {
    const Spelling *first = option_of(writer, spelling, LEFT, 0);
    const Plain *plain = &first->plain;
    bool has_parts = first->style == STYLE_UPS
                         ? plain->number || plain->star
                         : first->style > STYLE_UPS && first->style < STYLE_BRACES;
    const char *brackets = count_of(writer, spelling, LEFT) > 1 ? "{}" : has_parts ? "()" : "";
    text_format(writer->out, "+-%.1s", brackets);
    write_options(writer, spelling, LEFT);
    text_add(writer->out, brackets + (*brackets != '\0'));
}

static void write(Writer *writer, const Spelling *spelling, bool needs_braces) {
    Text *out = writer->out;
    if (out->length > writer->end || out->failed || !forms_enter(writer->forms))
        return;
    if (spelling->style < STYLE_SWITCH) {
        write_plain(out, spelling);
    } else if (spelling->style == STYLE_SWITCH) {
        write_switch(writer, spelling);
    } else if (spelling->style == STYLE_BRACES) {
        needs_braces |= spelling->bars == MOST_BARS;
        text_add(out, needs_braces ? "{" : "");
        write_options(writer, spelling, LEFT);
        text_repeat(out, '|', (size_t)spelling->bars);
        write_options(writer, spelling, RIGHT);
        text_add(out, needs_braces ? "}" : "");
    } else {
        Handle handle = key_table_find_bytes(&writer->places, &spelling->subscript, sizeof(Form));
        write_plain(out, spelling);
        text_add(out, spelling->style == STYLE_TINY ? "Tiny(" : "Miny(");
        write(writer, &writer->spellings[*key_table_cell(&writer->places, handle) - 1], true);
        text_add_char(out, ')');
    }
    forms_leave(writer->forms);
}

zm_status form_write(Forms *forms, Form form, size_t most, Text *out) {
    Context *context = forms->context;
    Writer writer = {forms, {.context = context}, .out = out};
    writer.end = most < SIZE_MAX - out->length ? out->length + most : SIZE_MAX;
    size_t place = spell(&writer, form);
    if (forms->status == ZM_OK && most == SIZE_MAX)
        forms_note(forms, memory_require(context, writer.spellings[place].length,
                                         "the whole text of a value"));
    if (forms->status == ZM_OK)
        write(&writer, &writer.spellings[place], true);
    if (out->length > writer.end) {
        text_cut(out, writer.end);
        text_add(out, "...");
    }
    key_table_free(&writer.places);
    memory_free(context, writer.spellings);
    int_list_free(context, &writer.options);
    TRY(forms_status(forms));
    return text_status(out);
}
