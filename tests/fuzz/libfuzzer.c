/* The program that scripts/fuzz builds and runs. Paths must be absolute.
 *
 *     fuzzer                                  lists the targets
 *     fuzzer --TARGET CORPUS [-FLAG ...]      adds the seeds to the folder CORPUS, and fuzzes
 *     fuzzer --TARGET FILE                    runs one input */
#include "fuzz/target.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const Target *chosen;
static const char *corpus;

static void add_to_corpus(const char *bytes, size_t size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%016" PRIx64, corpus, (uint64_t)XXH3_64bits(bytes, size));
    store(path, bytes, size);
}

int LLVMFuzzerInitialize(int *count, char ***words) {
    for (const Target *const *target = all_targets; *target; target++)
        if (*count < 3)
            puts((*target)->name);
        else if (!strncmp((*words)[1], "--", 2) && !strcmp((*words)[1] + 2, (*target)->name))
            chosen = *target;
    if (!chosen)
        exit(*count == 1 ? 0 : 2);
    /* A target deletes the files of its folder, so that has to be a new one. */
    insist(mkdir("scratch", 0700) == 0 && chdir("scratch") == 0, "cannot make the folder scratch");
    struct stat about;
    corpus = (*words)[2];
    if (stat(corpus, &about) == 0 && S_ISDIR(about.st_mode))
        target_seeds(chosen, add_to_corpus);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target_run(chosen, (const char *)bytes, size);
    return 0;
}
