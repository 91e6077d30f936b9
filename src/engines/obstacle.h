/* What keeps a search of any rules from a value. */
#pragma once

typedef enum Obstacle {
    OBSTACLE_NONE,
    OBSTACLE_SHORTCUT, /* a key repeated, or the sieve met `again`: try without them */
    OBSTACLE_CYCLE,
    OBSTACLE_SUM,       /* a move has parts, and the goal is not GOAL_NIM */
    OBSTACLE_NO_NIM,    /* xor does not hold */
    OBSTACLE_ALLOWANCE, /* it has done all the work that it was allowed, and can go on later */
    OBSTACLE_SHAPE      /* a line, a list of moves, a key or a score is too large for this engine */
} Obstacle;
