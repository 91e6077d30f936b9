#include "engines/general/value_audit.h"

#include "base/cleanup.h"
#include "engines/general/solver_parts.h"
#include "forms/notation.h"

static zm_status compare_values(void *user, Position position, Form value) {
    enum { SHOWN = 100 };
    Solver *solver = user;
    Rules *rules = solver->rules;
    Form hinted;
    TRY(partisan_value(solver->partisan, position, &hinted));
    if (hinted == value)
        return ZM_OK;
    CLEANUP(text_free) Text truth = text_new(rules->context), claim = truth;
    TRY(form_write(solver->forms, value, SHOWN, &truth));
    TRY(form_write(solver->forms, hinted, SHOWN, &claim));
    return fail_in_rules(rules, "audit: by moves, %s has the value %s, but by %s it has %s",
                         position_text(rules, position).text, truth.bytes,
                         !rules->ops.regions ? "key"
                         : rules->ops.key    ? "key and regions"
                                             : "regions",
                         claim.bytes);
}

zm_status audit_values(Solver *solver, State start, uint64_t *positions) {
    Rules *rules = solver->rules;
    bool has_hints = rules->ops.regions || rules->built_in_key == KEY_SUBGRAPH;
    if (!rules->partisan || !has_hints || !solver->partisan)
        return ZM_OK;
    if (!solver->auditor)
        TRY(partisan_new(rules, &solver->effort, solver->forms, true, &solver->auditor));
    partisan_watch(solver->auditor, compare_values, solver);
    uint64_t before = partisan_report(solver->auditor).positions;
    for (const int64_t *record = start.first; record < start.end; record = record_after(record)) {
        Form value;
        TRY(partisan_value(solver->auditor, record_position(record, 0), &value));
    }
    *positions += partisan_report(solver->auditor).positions - before;
    return ZM_OK;
}
