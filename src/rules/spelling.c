#include "rules/spelling.h"

#include "base/nearest.h"
#include "base/slice.h"
#include "lua/lexer.h"

static const char *const reserved[] = {"params",  "settings", "start",    "moves",  "over",
                                       "stuck",   "endless",  "partisan", "scored", "key",
                                       "unmoves", "players",  "show",     "setup"};

static const char *const provided[] = {"to",   "plus",   "as",  "gain", "again", "from",
                                       "wins", "sorted", "WIN", "LOSS", "DRAW",  "turn"};

/* Only C has the last of them. */
static size_t reserved_count(Language language) {
    return COUNT_OF(reserved) - (language == LANGUAGE_LUA);
}

static bool is_listed(const char *name, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, list[i]) == 0)
            return true;
    return false;
}

bool spelling_is_reserved(const char *name) {
    return is_listed(name, reserved, COUNT_OF(reserved)) ||
           is_listed(name, provided, COUNT_OF(provided));
}

/* Reads the names and keywords in a source that has compiled. */
typedef struct Scanner {
    const char *source;
    Language language;
    Place place;
    char name[RULES_NAME_SIZE];
} Scanner;

/* The end of the C comment or string that starts here, or else the next byte. It need not be
 * exact, as it only leads to a question. */
static const char *skip_in_c(const char *at) {
    static const char *const brackets[][2] = {{"/*", "*/"}, {"#include", "\n"}, {"//", "\n"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        const char *const *pair = brackets[i];
        if (strncmp(at, pair[0], strlen(pair[0])) == 0) {
            const char *end = strstr(at + strlen(pair[0]), pair[1]);
            return end ? end + strlen(pair[1]) : at + strlen(at);
        }
    }
    char quote = *at++;
    if (quote != '"' && quote != '\'')
        return at;
    for (; *at && *at != quote && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at != '\0');
}

/* Each gives the next word, or an empty place at the end. */
static Place word_in_c(const char *source, size_t offset) {
    const char *at = source + offset;
    while (*at && !is_name_character(*at))
        at = skip_in_c(at);
    Place place = {(size_t)(at - source), (size_t)(at - source)};
    while (is_name_character(source[place.end]))
        place.end++;
    return place;
}

static Place word_in_lua(const char *source, size_t offset) {
    Token token = token_at(source, offset);
    while (place_length(token.place) && token.kind != TOKEN_NAME &&
           !is_name_character(*token.fixed))
        token = token_at(source, token.place.end);
    return token.place;
}

static bool next_name(Scanner *scanner) {
    Place place = (scanner->language == LANGUAGE_LUA ? word_in_lua : word_in_c)(scanner->source,
                                                                                scanner->place.end);
    size_t length = place.end - place.start;
    length = length < RULES_NAME_SIZE ? length : RULES_NAME_SIZE - 1;
    memcpy(scanner->name, scanner->source + place.start, length);
    scanner->name[length] = '\0';
    scanner->place = place;
    return length > 0;
}

bool spelling_occurs_once(const Text *source, Language language, const char *name) {
    Scanner scanner = {.source = text_string(source), .language = language};
    int count = 0;
    while (count < 2 && next_name(&scanner))
        count += strcmp(scanner.name, name) == 0;
    return count == 1;
}

bool spelling_is_read(const Text *source, const char *name) {
    Scanner scanner = {.source = text_string(source), .language = LANGUAGE_LUA};
    for (Place before = {0}; next_name(&scanner); before = scanner.place) {
        if (strcmp(scanner.name, name) != 0 ||
            (place_spells(scanner.source, before, "function") &&
             token_at(scanner.source, before.end).place.start == scanner.place.start))
            continue;
        Token next = token_at(scanner.source, scanner.place.end);
        if (token_is(next, "."))
            next = token_at(scanner.source, token_at(scanner.source, next.place.end).place.end);
        if (!token_is(next, "="))
            return true;
    }
    return false;
}

static const char *meant_by(const char *name, Language language) {
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < reserved_count(language); i++)
        if (strlen(name) <= strlen(reserved[i]) + 1) /* show_board is no slip for show */
            nearest_offer(&nearest, reserved[i]);
    return strcmp(name, "parameters") == 0 ? "params" : nearest.name;
}

static uint64_t line_of(const Scanner *scanner) {
    return 1 + slice_count_lines((Slice){scanner->source, scanner->place.start});
}

/* Leaves the scanner after the name that `local`, or `local function`, at the margin declares. */
static bool next_outer_local(Scanner *scanner) {
    while (next_name(scanner)) {
        size_t start = scanner->place.start;
        if (strcmp(scanner->name, "local") != 0 ||
            (start && !is_one_of(scanner->source[start - 1], "\r\n")))
            continue;
        return next_name(scanner) && (strcmp(scanner->name, "function") != 0 || next_name(scanner));
    }
    return false;
}

/* C needs no such check: its header declares these names, so none can be static. */
static zm_status check_locals(const Rules *rules, const Text *source, DefinitionTest *is_defined,
                              void *user) {
    Scanner scanner = {.source = text_string(source), .language = LANGUAGE_LUA};
    while (next_outer_local(&scanner)) {
        const char *name = scanner.name;
        if (!is_listed(name, reserved, reserved_count(LANGUAGE_LUA)) || is_defined(user, name))
            continue;
        TRY(context_poll(rules->context));
        if (spelling_occurs_once(source, LANGUAGE_LUA, name))
            return fail_in_file(rules->context, rules->path, line_of(&scanner),
                                "%s is local, so the solver cannot see it: remove 'local'", name);
    }
    return ZM_OK;
}

zm_status spelling_check(const Rules *rules, const Text *source, Language language,
                         DefinitionTest *is_defined, void *user) {
    if (language == LANGUAGE_LUA)
        TRY(check_locals(rules, source, is_defined, user));
    Scanner scanner = {.source = text_string(source), .language = language};
    while (next_name(&scanner)) {
        const char *name = scanner.name;
        if (is_digit(*name) || spelling_is_reserved(name) || !is_defined(user, name))
            continue;
        TRY(context_poll(rules->context));
        const char *meant = meant_by(name, language);
        bool is_misere = strcmp(name, "misere") == 0;
        if ((!is_misere && (!meant || is_defined(user, meant))) ||
            !spelling_occurs_once(source, language, name))
            continue;
        return fail_in_file(rules->context, rules->path, line_of(&scanner),
                            "%s is defined and never used: did you mean %s?", name,
                            is_misere ? "stuck = WIN" : meant);
    }
    return ZM_OK;
}
