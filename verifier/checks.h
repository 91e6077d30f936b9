/* The check for each kind of game. Each starts after the game's name, declares its statement, and
 * returns only if that is proved. */
#ifndef VERIFIER_CHECKS_H
#define VERIFIER_CHECKS_H

#include "checker.h"

void verify_dot(Checker *checker);
void verify_catch_me(Checker *checker);
void verify_cops(Checker *checker);
void verify_rules(Checker *checker);

/* Starts before the name, which gives the rules. */
void verify_heap_game(Checker *checker);

#endif
