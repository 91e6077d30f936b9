/* An OEIS b-file: an index and a term on each line, and each index one more than the last. */
#pragma once

#include "question/question.h"
#include "question/row.h"

typedef struct BFile {
    const Row *row; /* its one field is the term */
    size_t index;   /* the parameter that numbers the terms */
    Wide next;      /* the index that is due, once it `has_term` */
    bool has_term;
} BFile;

/* Refuses a row or ranges that make no b-file. The row must outlive it. */
zm_status bfile_begin(BFile *bfile, const Question *question, const Row *row);

/* Adds the line for the row as it is now filled. */
zm_status bfile_add_term(BFile *bfile, Text *out);
