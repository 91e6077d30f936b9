#include "base/option.h"

#include "base/escape.h"
#include "base/number.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MILLION = 1000000 };

static const Unit byte_units[] = {
    {"", 1},          {"b", 1},         {"k", 1 << 10},    {"kb", 1 << 10},    {"kib", 1 << 10},
    {"m", 1 << 20},   {"mb", 1 << 20},  {"mib", 1 << 20},  {"g", 1 << 30},     {"gb", 1 << 30},
    {"gib", 1 << 30}, {"t", 1LL << 40}, {"tb", 1LL << 40}, {"tib", 1LL << 40}, {NULL, 0}};

static const Unit time_units[] = {
    {"", MILLION},           {"s", MILLION},           {"ms", 1000}, {"m", 60LL * MILLION},
    {"h", 3600LL * MILLION}, {"d", 86400LL * MILLION}, {NULL, 0}};

/* Reads a decimal, without strtod, which would follow the host's locale. */
static bool read_millionths(const char *text, size_t length, Wide *out) {
    int64_t number;
    if (number_parse(text, length, &number) == NUMBER_OK) {
        *out = (Wide)number * MILLION;
        return true;
    }
    char scaled[64];
    int size =
        snprintf(scaled, sizeof scaled, "%s%.*se6", *text == '.' ? "0" : "", (int)length, text);
    if (size >= (int)sizeof scaled || number_parse(scaled, (size_t)size, &number) != NUMBER_OK)
        return false;
    *out = number;
    return true;
}

bool read_quantity(const char *text, const Unit *units, int64_t *out) {
    size_t length = strspn(text, "0123456789.,_e^");
    Wide millionths, product;
    if (!length || !read_millionths(text, length, &millionths))
        return false;
    for (const Unit *unit = units; unit->suffix; unit++)
        if (!strcasecmp(text + length, unit->suffix)) {
            bool vast = __builtin_mul_overflow(millionths, unit->size, &product) ||
                        product / MILLION > INT64_MAX;
            *out = vast ? INT64_MAX : (int64_t)(product / MILLION);
            return *out > 0;
        }
    return false;
}

static zm_status read_choice(Context *context, const Option *option, const char *text,
                             int64_t *out) {
    *out = 0;
    for (const char *choice = option->value; *choice; ++*out) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && !strncasecmp(choice, text, length))
            return ZM_OK;
        choice += length + (choice[length] == '|');
    }
    return fail_input(context, "--%s: '%s' is not a choice: write one of %s", option->name,
                      excerpt(text, strlen(text)).text, option->value);
}

static zm_status read_integer(Context *context, const Option *option, const char *text,
                              int64_t *out) {
    char place[32];
    snprintf(place, sizeof place, "--%s", option->name);
    TRY(number_read(context, place, text, strlen(text), out));
    if (*out < option->least)
        return fail_input(context, "%s: %" PRId64 " is too small: give %" PRId64 " or more", place,
                          *out, option->least);
    if (option->most && *out > option->most)
        return fail_input(context, "%s: %" PRId64 " is too large: give %" PRId64 " or less", place,
                          *out, option->most);
    return ZM_OK;
}

static zm_status read_argument(Context *context, const Option *option, const char *text,
                               int64_t *out) {
    switch (option->argument) {
    case ARGUMENT_CHOICE:
        return read_choice(context, option, text, out);
    case ARGUMENT_INTEGER:
        return read_integer(context, option, text, out);
    case ARGUMENT_BYTES:
        if (read_quantity(text, byte_units, out))
            return ZM_OK;
        return fail_input(context, "--%s: '%s' is not a size above zero: write one such as 512M",
                          option->name, excerpt(text, strlen(text)).text);
    case ARGUMENT_SECONDS:
        if (read_quantity(text, time_units, out))
            return ZM_OK;
        return fail_input(context,
                          "--%s: '%s' is not a time above zero: write seconds, such as 2.5",
                          option->name, excerpt(text, strlen(text)).text);
    case ARGUMENT_FILE:
        return *text ? ZM_OK
                     : fail_input(context, "--%s: the path is empty: name a file", option->name);
    default:
        return ZM_OK;
    }
}

const Option *option_list_find(OptionList list, const char *name) {
    for (; list && *list; list++)
        if (!strcmp((*list)->name, name))
            return *list;
    return NULL;
}

const GivenOption *option_find(const Options *options, const Option *option) {
    for (size_t i = 0; options && i < options->count; i++)
        if (options->given[i].option == option)
            return &options->given[i];
    return NULL;
}

const GivenOption *option_named(const Options *options, const char *name) {
    for (size_t i = 0; options && i < options->count; i++)
        if (!strcmp(options->given[i].option->name, name))
            return &options->given[i];
    return NULL;
}

const Option *option_first_given(const Options *options, OptionList list) {
    for (; list && *list; list++)
        if (option_given(options, *list))
            return *list;
    return NULL;
}

void option_unset(Options *options, const Option *option) {
    size_t kept = 0;
    for (size_t i = 0; i < options->count; i++)
        if (options->given[i].option != option)
            options->given[kept++] = options->given[i];
    options->count = kept;
}

zm_status option_set(Context *context, Options *options, const Option *option, const char *text) {
    GivenOption given = {option, text, 0};
    TRY(read_argument(context, option, text, &given.number));
    option_unset(options, option);
    assert(options->count < MAX_OPTIONS);
    size_t at = options->count++;
    for (; at && strcmp(options->given[at - 1].option->name, option->name) > 0; at--)
        options->given[at] = options->given[at - 1];
    options->given[at] = given;
    return ZM_OK;
}

zm_status option_excludes(Context *context, const Options *options, const Option *option,
                          OptionList others) {
    const Option *other = option_first_given(options, others);
    if (!other || !option_given(options, option))
        return ZM_OK;
    return fail_input(context, "--%s does not go with --%s: drop one of them", option->name,
                      other->name);
}

zm_status option_needs(Context *context, const Options *options, const Option *option,
                       const Option *other) {
    if (!option_given(options, option) || option_given(options, other))
        return ZM_OK;
    return fail_input(context, "--%s needs --%s: add that, or drop it", option->name, other->name);
}
