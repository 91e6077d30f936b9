/* What each name in an expression stands for. */
#ifndef EXPR_NAMES_H
#define EXPR_NAMES_H

#include "expr/tree.h"
#include "lua/parser.h"

/* Makes the variable's node a NODE_LOCAL, a NODE_GLOBAL or a NODE_NAME, or else refuses it. */
zm_status resolve_name(const Tree *tree, const Syntax *variable, Node *node);

#endif
