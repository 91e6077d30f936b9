/* Ranges of integers as they are typed: 1..50, x..2*x+1, 1,5,10..20, or ranges within a list. */
#pragma once

#include "base/slice.h"
#include "positions/bind.h"

/* One assignment that is being read. */
typedef struct Binding {
    Ranges *ranges;
    BindRules rules;
    size_t parameter;
    char place[256];
} Binding;

/* The parameter with this name, or the only one that differs in case alone. */
bool parameter_find(const Game *game, const char *name, size_t length, size_t *out);

/* Whether the text is one integer or one range. */
bool is_interval(const Game *game, const char *text, size_t length);

/* Reads one integer or one range. */
zm_status interval_read(const Binding *binding, Slice text, Interval *out);

/* Reads a value that is_axis accepts into the ranges. */
zm_status axis_read(const Binding *binding, const char *text);

/* The same for a list with ranges in it, which has_item_axes tells. */
zm_status axis_read_items(const Binding *binding, const char *text);
bool has_item_axes(const Parameter *parameter, const char *text);

/* Adds a range that is not typed. */
zm_status axis_add_span(const Binding *binding, Span span);

/* Whether the value is integers to run over, and not a word or a list parameter's list. */
bool is_axis(const Game *game, const Parameter *parameter, const char *text);
