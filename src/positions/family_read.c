#include "positions/family_read.h"

#include "base/memory.h"
#include "base/nearest.h"
#include "base/number.h"
#include "positions/literal_read.h"

static FamilyKind kind_of(const char *text) {
    Slice name = {text, strcspn(text, ":")};
    FamilyKind kind = FAMILY_LIST;
    while (kind < FAMILY_KIND_COUNT && !slice_is(name, family_table[kind].name))
        kind++;
    return text[name.length] ? kind : FAMILY_KIND_COUNT;
}

/* A parameter with no type may be given any word, such as tree:oak. */
bool is_family(const Parameter *parameter, const char *text) {
    FamilyKind kind = kind_of(text);
    if (kind == FAMILY_KIND_COUNT || parameter->is_name)
        return false;
    return parameter->depth || parameter->shape != SHAPE_SCALAR || strstr(text, "..") ||
           (kind == FAMILY_TEXT && strchr(text, ':') != strrchr(text, ':'));
}

void warn_of_misspelt_family(const Binding *binding, const char *text) {
    Slice rest = slice_of(text), name = take_name(&rest);
    if (!name.length || !slice_opens(rest, ":") || !slice_has(rest, "..") ||
        binding->ranges->game->parameters[binding->parameter].is_name)
        return;
    Excerpt word = slice_excerpt(name);
    Nearest nearest = nearest_to(word.text);
    for (FamilyKind kind = FAMILY_LIST; kind < FAMILY_KIND_COUNT; kind++)
        nearest_offer(&nearest, family_table[kind].name);
    bool is_list = binding->ranges->game->parameters[binding->parameter].depth;
    context_note(binding->ranges->context,
                 "warning: %s is read as one value, since %s: is no family: did you mean %s:?",
                 binding->place, word.text,
                 nearest.name ? nearest.name
                 : is_list    ? "list"
                              : "text");
}

static zm_status refuse_form(const Binding *binding, const Family *family, const char *cause) {
    const FamilyFacts *facts = &family_table[family->kind];
    return fail_input(binding->ranges->context, "%s: %s: write %s:%s, as in %s:%s", binding->place,
                      cause, facts->name, facts->fields, facts->name, facts->example);
}

static zm_status check_parameter(const Binding *binding, const Family *family) {
    static const char *const fitting[] = {"text", "list, sorted, permutation or grid",
                                          "grid, tree, dag, graph, connected or digraph"};
    const Parameter *parameter = family->parameter;
    FamilyKind kind = family->kind;
    int depth = parameter->depth;
    bool is_text = kind == FAMILY_TEXT || (kind == FAMILY_GRID && depth == 1);
    bool has_numbers = kind == FAMILY_PERMUTATION || family_has_edges(family);
    const char *name = family_table[kind].name;
    if ((is_text && parameter->shape == SHAPE_INTEGER) ||
        (has_numbers && parameter->shape == SHAPE_TEXT) ||
        (!depth && parameter->shape == SHAPE_INTEGER))
        return fail_input(binding->ranges->context, "%s: %s takes %s, which %s: does not make: %s",
                          binding->place, parameter->name,
                          parameter->shape == SHAPE_TEXT ? "text"
                          : depth                        ? "integers"
                                                         : "one integer",
                          name, depth ? "try list:" : "give it a range, such as 1..9");
    int made = kind == FAMILY_TEXT ? 0 : family_has_edges(family) ? 2 : 1;
    if (depth == made || (kind == FAMILY_GRID && depth == 2))
        return ZM_OK;
    return fail_input(binding->ranges->context,
                      "%s: %s: makes %s, and %s is %s: declare it as %s%.*s in the rules%s%s",
                      binding->place, name,
                      made == 2 ? "lists of pairs"
                      : made    ? "lists"
                                : "text",
                      parameter->name,
                      depth > 1 ? "a list of lists"
                      : depth   ? "a list"
                                : "no list",
                      parameter->name, 2 * made, "[][]", depth <= 2 ? ", or use " : "",
                      depth <= 2 ? fitting[depth] : "");
}

static zm_status read_interval(const Binding *binding, const Family *family, Slice text,
                               int64_t least, Interval *out) {
    if (!text.length)
        return refuse_form(binding, family, "a field is missing");
    TRY(interval_read(binding, text, out));
    if (!interval_depends(out) && out->low.constant > out->high.constant)
        return refuse_form(binding, family, "a range is empty, so put its smaller end first");
    if (!out->low.terms && out->low.constant < least)
        return refuse_form(binding, family, least ? "a size is below 1" : "a size is negative");
    return ZM_OK;
}

static zm_status add_letter(const Binding *binding, char letter, bool as_number,
                            ListBuilder *list) {
    Context *context = binding->ranges->context;
    Value choice = as_number ? value_integer(letter - '0') : value_text((char[]){letter, '\0'});
    if (letter <= ' ' || letter > '~')
        return fail_input(context,
                          "%s: a family's characters are printable ASCII, with no blanks: let "
                          "others stand in for the rest",
                          binding->place);
    for (size_t i = 0; i < list->count; i++)
        if (value_equal(&list->items[i], &choice))
            return fail_input(context,
                              "%s: '%c' is there twice: write each character once, as in 01, .# "
                              "or a..z",
                              binding->place, letter);
    Value *item;
    TRY(list_add(context, list, &item));
    return value_copy(context, &choice, item);
}

static zm_status add_letters(const Binding *binding, const char *text, bool as_numbers,
                             ListBuilder *list) {
    for (const char *at = text; *at; at++) {
        char letter = *at;
        if (is_name_character(letter) && at[1] == '-' && is_name_character(at[2]) && letter < at[2])
            return fail_input(
                binding->ranges->context,
                "%s: %.3s may be a range or three characters: write %c..%c, or put the - first",
                binding->place, at, letter, at[2]);
        if (is_name_character(letter) && !strncmp(at + 1, "..", 2) && is_name_character(at[3]) &&
            letter <= at[3])
            at += 3;
        for (; letter != *at; letter++)
            TRY(add_letter(binding, letter, as_numbers, list));
        TRY(add_letter(binding, letter, as_numbers, list));
    }
    return ZM_OK;
}

static zm_status add_numbers(const Binding *binding, const char *text, ListBuilder *list) {
    for (size_t length; *text; text += length + (text[length] == ',')) {
        int64_t number;
        Value *item;
        length = strcspn(text, ",");
        TRY(number_read(binding->ranges->context, binding->place, text, length, &number));
        TRY(list_add(binding->ranges->context, list, &item));
        *item = value_integer(number);
    }
    return ZM_OK;
}

static zm_status check_numbers(const Binding *binding, const Family *family) {
    Context *context = binding->ranges->context;
    const Value *items = family->choices.items;
    if (items->kind != VALUE_INTEGER)
        return family->parameter->shape == SHAPE_INTEGER
                   ? refuse_form(binding, family, "the items have to be integers")
                   : ZM_OK;
    for (size_t i = 1; i < family->choices.count; i++)
        if (items[i].number <= items[i - 1].number)
            return fail_input(context,
                              "%s: the items are out of order: list them rising, once each",
                              binding->place);
    return literal_check_least(context, binding->place, family->parameter, items->number);
}

/* Whether an end is an integer that was typed before, so that n..m is no range of letters. */
static bool has_integer_end(const Ranges *ranges, const char *text) {
    Slice ends[2];
    bool found = false, is_range = slice_cut_range(slice_of(text), &ends[0], &ends[1]);
    for (size_t i = 0, parameter; is_range && i < COUNT_OF(ends); i++)
        found |= parameter_find(ranges->game, ends[i].start, ends[i].length, &parameter) &&
                 ranges->bound >> parameter & 1 && ranges->values[parameter].kind == VALUE_INTEGER;
    return found;
}

/* Items are a range, numbers with commas between, or else characters. */
static zm_status read_items(const Binding *binding, const char *text, Family *family) {
    const Parameter *parameter = family->parameter;
    bool may_be_numbers = parameter->shape != SHAPE_TEXT && family->kind != FAMILY_TEXT &&
                          (family->kind != FAMILY_GRID || parameter->depth == 2);
    size_t length = strlen(text);
    bool are_digits = may_be_numbers && *text == '0' && length > 1 &&
                      strspn(text, "0123456789") == length; /* such as 01 */
    bool starts_as_number = may_be_numbers && !are_digits && is_digit(text[*text == '-']);
    bool are_listed = starts_as_number && strchr(text, ',') && !strstr(text, "..");
    family->has_items = true;
    if (!length || (!are_listed && starts_as_number) ||
        (may_be_numbers && !are_digits && !are_listed &&
         (is_interval(binding->ranges->game, text, length) ||
          has_integer_end(binding->ranges, text))))
        return read_interval(binding, family, slice_of(text), -INT64_MAX, &family->items);
    ListBuilder list = {0};
    TRY(list_finish(binding->ranges->context, &list,
                    are_listed ? add_numbers(binding, text, &list)
                               : add_letters(binding, text, are_digits, &list),
                    &family->choices));
    family->items.high.constant = (int64_t)family->choices.count - 1;
    return check_numbers(binding, family);
}

/* Takes a colon and what follows it, up to the next. */
static Slice take_field(const char **at) {
    *at += **at == ':';
    Slice field = {*at, strcspn(*at, ":")};
    *at += field.length;
    return field;
}

zm_status family_read(const Binding *binding, const char *text) {
    Ranges *ranges = binding->ranges;
    Family *family = memory_new(ranges->context, 1, sizeof *family);
    if (!family)
        return ZM_LIMIT;
    ranges->axes[ranges->axis_count++] =
        (Axis){.parameter = binding->parameter, .owner = binding->parameter, .family = family};
    family->kind = kind_of(text);
    family->parameter = &ranges->game->parameters[binding->parameter];
    TRY(check_parameter(binding, family));
    const char *at = strchr(text, ':');
    TRY(read_interval(binding, family, take_field(&at), family_table[family->kind].least_size,
                      &family->size));
    if (family->kind == FAMILY_GRID)
        TRY(read_interval(binding, family, take_field(&at), 1, &family->width));
    if (family->kind == FAMILY_PERMUTATION)
        return *at ? refuse_form(binding, family, "there is a field too many") : ZM_OK;
    return !*at && family_has_edges(family) ? ZM_OK
                                            : read_items(binding, at + (*at == ':'), family);
}
