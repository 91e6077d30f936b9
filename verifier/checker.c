#include "checker.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Stands before each allocation, and links it to the others. */
typedef struct Block {
    alignas(max_align_t) size_t size;
    struct Block *next, **link; /* `*link` points to this block */
} Block;

__attribute__((format(printf, 2, 0))) static void add_text(Verdict *verdict, const char *format,
                                                           va_list arguments) {
    size_t length = strlen(verdict->text);
    vsnprintf(verdict->text + length, VERDICT_SIZE - length, format, arguments);
}

void declare(Checker *checker, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text(checker->verdict, format, arguments);
    va_end(arguments);
    if (strlen(checker->verdict->text) == VERDICT_SIZE - 1)
        reject(checker, "the statement is too long to print");
}

void reject(Checker *checker, const char *format, ...) {
    checker->verdict->finding = FINDING_REJECTED;
    checker->verdict->text[0] = '\0';
    if (checker->line)
        snprintf(checker->verdict->text, VERDICT_SIZE, "line %zu: ", checker->line);
    va_list arguments;
    va_start(arguments, format);
    add_text(checker->verdict, format, arguments);
    va_end(arguments);
    longjmp(checker->ending, 1);
}

void abandon(Checker *checker, Finding finding, const char *format, ...) {
    checker->verdict->finding = finding;
    checker->verdict->text[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    add_text(checker->verdict, format, arguments);
    va_end(arguments);
    longjmp(checker->ending, 1);
}

void heed_host(Checker *checker) {
    checker->work = 0;
    if (checker->host->should_stop && checker->host->should_stop(checker->host->user))
        abandon(checker, FINDING_GAVE_UP, "the check was stopped before its verdict");
}

void run_out_of_memory(Checker *checker) {
    abandon(checker, FINDING_GAVE_UP,
            "the check needs more memory than the %.*f MiB that it may use: raise --memory",
            checker->host->memory_limit < 10 << 20 ? 2 : 0,
            (double)checker->host->memory_limit / (1 << 20));
}

static size_t charge(Checker *checker, size_t count, size_t size) {
    size_t available = checker->host->memory_limit - checker->memory_used;
    if (available > PTRDIFF_MAX) /* so that offsets in a block subtract and add without wrapping */
        available = PTRDIFF_MAX;
    if (available < sizeof(Block) || count > (available - sizeof(Block)) / size)
        run_out_of_memory(checker);
    checker->memory_used += sizeof(Block) + count * size;
    return sizeof(Block) + count * size;
}

static void *link_block(Block *block, size_t size) {
    block->size = size;
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
    return block + 1;
}

void *allocate(Checker *checker, size_t count, size_t size) {
    size_t bytes = charge(checker, count, size);
    Block *block = calloc(1, bytes);
    if (!block)
        run_out_of_memory(checker);
    *block = (Block){.next = checker->blocks, .link = &checker->blocks};
    return link_block(block, bytes);
}

void *reallocate(Checker *checker, void *memory, size_t size) {
    if (!memory)
        return size ? allocate(checker, size, 1) : NULL;
    Block *block = (Block *)memory - 1;
    checker->memory_used -= block->size;
    if (!size) {
        *block->link = block->next;
        if (block->next)
            block->next->link = block->link;
        free(block);
        return NULL;
    }
    size_t bytes = charge(checker, size, 1);
    block = realloc(block, bytes);
    if (!block)
        run_out_of_memory(checker);
    return link_block(block, bytes);
}

void *enlarge(Checker *checker, void *array, size_t count, size_t size) {
    if (!array)
        return allocate(checker, count, size);
    if (count <= (((Block *)array - 1)->size - sizeof(Block)) / size)
        return array;
    if (count > SIZE_MAX / 2 / size)
        run_out_of_memory(checker);
    return reallocate(checker, array, (count + count / 2) * size);
}

void release_all(Checker *checker) {
    while (checker->blocks) {
        Block *block = checker->blocks;
        checker->blocks = block->next;
        free(block);
    }
}
