/* What each name in an expression stands for. */
#pragma once

#include "expr/tree.h"
#include "lua/parser.h"

/* Makes the variable's node a NODE_LOCAL, a NODE_GLOBAL or a NODE_NAME, or else refuses it. */
zm_status resolve_name(const Tree *tree, const Syntax *variable, Node *node);
