/* Formulas for truths: a list of atoms that each settle some of the rows that are left, two atoms
 * that agree, or a choice between two atoms by a third. */
#include "formulas/sample_search.h"

enum { MOST_RULES = 5, MOST_BRANCHES = 16, CONDITIONS = 200, CHOSEN_ATOMS = 6000, LEAST_COST = 4 };

/* For each rule of a list: the atoms that are looked at, and how many are followed up. */
static const struct {
    size_t atoms, widest, cheapest;
} efforts[MOST_RULES] = {
    {SIZE_MAX, 8, 10}, {100000, 3, 3}, {10000, 2, 1}, {2000, 1, 0}, {1000, 0, 0}};

/* Where the atom `holds` or not, the answer is this. */
typedef struct Rule {
    const Atom *atom;
    bool holds, answer;
    int settled;
} Rule;

typedef struct TruthSearch {
    const Atoms *atoms;
    const Sample *sample;
    Formula *best;
    Rule rules[MOST_RULES];
} TruthSearch;

/* The last rule settles the other rows too, with the other answer. */
static void write_rules(const TruthSearch *search, size_t count) {
    Text *out = &search->best->text;
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        const Rule *rule = &search->rules[i];
        if (i && i + 1 < count && rule->answer != rule[-1].answer) {
            text_add_char(out, '(');
            open++;
        }
        atom_write(out, search->sample->facts, rule->atom, rule->holds == rule->answer);
        text_add(out, i + 1 == count ? "" : rule->answer ? " or " : " and ");
    }
    text_repeat(out, ')', open);
}

typedef struct Branches {
    Rule widest[MOST_BRANCHES], cheapest[MOST_BRANCHES];
    size_t widest_count, cheapest_count, most_widest, most_cheapest;
} Branches;

static bool is_wider(const Rule *a, const Rule *b) {
    return a->settled * (b->atom->cost + JOIN_COST) > b->settled * (a->atom->cost + JOIN_COST);
}

/* The cheapest rules are tried beside those that settle most, for they may be the exceptions. */
static void offer(Branches *branches, Rule rule) {
    if (branches->cheapest_count < branches->most_cheapest) {
        branches->cheapest[branches->cheapest_count++] = rule;
        return;
    }
    size_t place = branches->widest_count;
    branches->widest_count += place < branches->most_widest;
    for (; place && is_wider(&rule, &branches->widest[place - 1]); place--)
        branches->widest[place] = branches->widest[place - 1];
    branches->widest[place] = rule;
}

/* The word with most of both answers, which alone rules out most atoms. */
static int most_mixed_word(Rows wins, Rows losses) {
    int best = 0, most = 0;
    for (int i = 0; i < SAMPLE_WORDS; i++) {
        int mixture = __builtin_popcountll(wins.word[i]) * __builtin_popcountll(losses.word[i]);
        best = mixture > most ? i : best;
        most = mixture > most ? mixture : most;
    }
    return best;
}

static bool cuts(uint64_t rows, uint64_t test) {
    return ((rows & test) != 0) & ((rows & ~test) != 0);
}

/* Gathers the rules that could come next, or ends the list if one atom can. */
static void scan(TruthSearch *search, Rows left, size_t depth, int spent, Branches *branches) {
    const Atoms *atoms = search->atoms;
    Rows wins = rows_within(left, search->sample->truths, true);
    Rows losses = rows_differing(left, wins);
    int word = most_mixed_word(wins, losses);
    size_t count = atoms->count < efforts[depth].atoms ? atoms->count : efforts[depth].atoms;
    for (const Atom *atom = atoms->all;
         atom < atoms->all + count && spent + atom->cost < search->best->cost; atom++) {
        if (cuts(wins.word[word], atom->rows.word[word]) &&
            cuts(losses.word[word], atom->rows.word[word]))
            continue;
        for (int holds = 0; holds < 2; holds++) {
            bool has_wins = !rows_are_none(rows_within(wins, atom->rows, holds));
            if (has_wins == !rows_are_none(rows_within(losses, atom->rows, holds)))
                continue;
            Rule rule = {atom, holds, has_wins, 0};
            if (rows_are_none(rows_within(has_wins ? wins : losses, atom->rows, !holds))) {
                search->rules[depth] = rule;
                formula_restart(search->best, spent + atom->cost);
                write_rules(search, depth + 1);
                return;
            }
            rule.settled = rows_count(rows_within(left, atom->rows, holds));
            offer(branches, rule);
        }
    }
}

static zm_status extend_list(TruthSearch *search, Rows left, size_t depth, int spent) {
    Branches branches = {.most_widest = efforts[depth].widest,
                         .most_cheapest = efforts[depth].cheapest};
    TRY(context_poll(search->sample->facts->context));
    scan(search, left, depth, spent, &branches);
    for (size_t i = 0; i < branches.widest_count + branches.cheapest_count; i++) {
        Rule rule = i < branches.widest_count ? branches.widest[i]
                                              : branches.cheapest[i - branches.widest_count];
        int cost = spent + rule.atom->cost + JOIN_COST;
        search->rules[depth] = rule;
        if (cost + LEAST_COST < search->best->cost)
            TRY(extend_list(search, rows_within(left, rule.atom->rows, !rule.holds), depth + 1,
                            cost));
    }
    return ZM_OK;
}

static void search_agreements(const TruthSearch *search) {
    const Atoms *atoms = search->atoms;
    Formula *best = search->best;
    for (const Atom *atom = atoms->all;
         atom < atoms->all + atoms->count && 2 * atom->cost + JOIN_COST + 1 < best->cost; atom++) {
        Rows wanted = rows_differing(atom->rows, search->sample->truths);
        const Atom *other = atoms_find(atoms, wanted);
        if (!other || atom->cost + other->cost + JOIN_COST + 1 >= best->cost)
            continue;
        formula_restart(best, atom->cost + other->cost + JOIN_COST + 1);
        text_add_char(&best->text, '(');
        atom_write(&best->text, search->sample->facts, atom, true);
        text_add(&best->text, ") == (");
        atom_write(&best->text, search->sample->facts, other,
                   rows_has(&other->rows, 0) != rows_has(&wanted, 0));
        text_add_char(&best->text, ')');
    }
}

/* The cheapest atom that gives the answers of these rows, if it costs less than `bound`. */
static Rule cheapest_rule(const TruthSearch *search, Rows rows, int bound) {
    const Atoms *atoms = search->atoms;
    for (size_t i = 0; i < atoms->count && i < CHOSEN_ATOMS && atoms->all[i].cost < bound; i++) {
        Rows errors = rows_differing(atoms->all[i].rows, search->sample->truths);
        for (int holds = 0; holds < 2; holds++)
            if (rows_are_none(rows_within(rows, errors, holds)))
                return (Rule){&atoms->all[i], holds, true, 0};
    }
    return (Rule){0};
}

static void search_choice(const TruthSearch *search, const Atom *condition) {
    const Sample *sample = search->sample;
    Rule sides[2];
    int cost = condition->cost + 2 * JOIN_COST + 1;
    for (int side = 0; side < 2; side++) {
        sides[side] = cheapest_rule(search, rows_within(sample->all, condition->rows, !side),
                                    search->best->cost - cost);
        if (!sides[side].atom)
            return;
        cost += sides[side].atom->cost;
    }
    Text *out = &search->best->text;
    formula_restart(search->best, cost);
    for (int side = 0; side < 2; side++) {
        text_add(out, side ? " or (" : "(");
        atom_write(out, sample->facts, condition, !side);
        text_add(out, " and ");
        atom_write(out, sample->facts, sides[side].atom, sides[side].holds);
        text_add_char(out, ')');
    }
}

zm_status search_truths(const Atoms *atoms, Formula *best) {
    const Sample *sample = atoms->sample;
    TruthSearch search = {.atoms = atoms, .sample = sample, .best = best};
    bool is_never = rows_are_none(sample->truths);
    if (is_never || rows_are_none(rows_differing(sample->truths, sample->all))) {
        if (best->cost > 1) {
            formula_restart(best, 1);
            text_add(&best->text, is_never ? "false" : "true");
        }
        return ZM_OK;
    }
    search_agreements(&search);
    TRY(extend_list(&search, sample->all, 0, 0));
    for (size_t i = 0; i < atoms->count && i < CONDITIONS; i++)
        search_choice(&search, &atoms->all[i]);
    return ZM_OK;
}
