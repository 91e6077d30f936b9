/* zermelo-verify: the checker as a program of its own. */
#include "verifier.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char usage[] =
    "usage: zermelo-verify FILE [--trust-rules] [--memory SIZE] [--time SECONDS]\n"
    "\n"
    "Checks a certificate from the rules alone, and prints the statement that it proves.\n"
    "\n"
    "  FILE            the certificate, or - for standard input\n"
    "  --trust-rules   compile and run the C rules that it carries, with all your rights\n"
    "  --memory SIZE   such as 512M or 4G; by default, half of the machine's memory\n"
    "  --time SECONDS  by default, no limit\n"
    "\n"
    "Exit status: 0 proved, 1 not proved, 2 bad usage or an unreadable file, 3 out of budget.\n";

typedef struct Run {
    const char *path;
    FILE *file;
    int read_error;
    double deadline; /* or 0 */
} Run;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool is_late(void *user) {
    const Run *run = user;
    return run->deadline > 0 && now() > run->deadline;
}

static ptrdiff_t read_bytes(void *user, char *bytes, size_t room) {
    Run *run = user;
    size_t size = fread(bytes, 1, room, run->file);
    run->read_error = ferror(run->file) ? errno : 0;
    return run->read_error ? -1 : (ptrdiff_t)size;
}

/* A positive number, times 1024 for each step of K, M, G or T after it if `scaled`; or else 0. */
static double read_amount(const char *text, bool scaled) {
    static const char units[] = "KkMmGgTt";
    char *end;
    double amount = strtod(text, &end);
    const char *unit = scaled && *end ? strchr(units, *end) : NULL;
    if (unit) {
        amount *= (double)(1ULL << 10 * ((unit - units) / 2 + 1));
        end++;
    }
    return !*end && amount > 0 && amount < 1e18 ? amount : 0;
}

static bool read_arguments(char **words, Run *run, VerifierHost *host) {
    for (; *words; words++) {
        if (strcmp(*words, "--trust-rules") == 0) {
            host->trust_rules = true;
        } else if (strcmp(*words, "--memory") == 0 && words[1] && read_amount(words[1], true) > 0) {
            host->memory_limit = (size_t)read_amount(*++words, true);
        } else if (strcmp(*words, "--time") == 0 && words[1] && read_amount(words[1], false) > 0) {
            run->deadline = now() + read_amount(*++words, false);
        } else if (!run->path && strncmp(*words, "--", 2) != 0) {
            run->path = *words;
        } else {
            fprintf(stderr, "zermelo-verify: cannot use '%s' here\n", *words);
            return false;
        }
    }
    return run->path != NULL;
}

static int report(const Run *run, const Verdict *verdict) {
    if (verdict->finding == FINDING_PROVED)
        printf("Proved. %s\n", verdict->text);
    else if (verdict->finding == FINDING_REJECTED)
        printf("Not proved: %s\n", verdict->text);
    else
        fprintf(stderr, "zermelo-verify: %s: %s\n", run->path,
                run->read_error ? strerror(run->read_error) : verdict->text);
    if (fflush(stdout) == 0)
        return (int)verdict->finding;
    perror("zermelo-verify: cannot write the verdict");
    return FINDING_GAVE_UP;
}

int main(int count, char **words) {
    if (count == 2 && strcmp(words[1], "--help") == 0)
        return fputs(usage, stdout) < 0 ? FINDING_GAVE_UP : 0;
    Run run = {0};
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    VerifierHost host = {read_bytes, is_late, &run, .memory_limit = memory / 2};
    if (count < 2 || !read_arguments(words + 1, &run, &host)) {
        fputs(usage, stderr);
        return FINDING_NOT_TRIED;
    }
    Verdict verdict = {.finding = FINDING_NOT_TRIED};
    run.file = strcmp(run.path, "-") == 0 ? stdin : fopen(run.path, "rb");
    if (run.file) {
        verify_certificate(&host, &verdict);
        fclose(run.file);
    } else {
        run.read_error = errno;
    }
    return report(&run, &verdict);
}
