/* Finds misspelt definitions. A file that sets `partizan` would otherwise be solved, without a
 * word, as another game. */
#pragma once

#include "rules/rules.h"

/* Whether the loaded file has defined a global of this name. */
typedef bool DefinitionTest(void *user, const char *name);

/* Refuses a global that the source never uses, and whose name is nearly one that it could define
 * and does not. Refuses an unused local of such a name too. */
zm_status spelling_check(const Rules *rules, const Text *source, Language language,
                         DefinitionTest *is_defined, void *user);

/* Whether the solver reads or sets a global of this name. */
bool spelling_is_reserved(const char *name);

bool spelling_occurs_once(const Text *source, Language language, const char *name);

/* Whether a Lua source uses the name for more than to set it or a field of it, or to define a
 * function by it. */
bool spelling_is_read(const Text *source, const char *name);
