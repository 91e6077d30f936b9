/* The verb verify: runs the checker in verifier/ on a file, within the question's budgets. */
#include "base/memory.h"
#include "io/source.h"
#include "os/confinement.h"
#include "verbs/verbs.h"
#include "verifier/verifier.h"

static const Option option_trust_rules = {
    .name = "trust-rules", .help = "compile and run C rules in the certificate, with your rights"};

typedef struct CertificateInput {
    Context *context;
    Source *source;
    zm_status status; /* of the read or poll that stopped the check */
} CertificateInput;

static ptrdiff_t read_bytes(void *user, char *bytes, size_t room) {
    CertificateInput *input = user;
    size_t size = 0;
    input->status = source_read(input->source, bytes, room, &size);
    return input->status == ZM_OK ? (ptrdiff_t)size : -1;
}

static bool should_stop(void *user) {
    CertificateInput *input = user;
    input->status = context_poll(input->context);
    return input->status != ZM_OK;
}

static zm_status report(Question *question, const Verdict *verdict) {
    static const char *const names[] = {"valid", "statement", "reason"};
    bool valid = verdict->finding == FINDING_PROVED;
    Value text = value_text(verdict->text);
    Value cells[] = {value_truth(valid), valid ? text : value_none(), valid ? value_none() : text};
    TRY(output_result(&question->output, names, cells, COUNT_OF(cells)));
    if (output_is_for_people(&question->output))
        text_format(&question->output.text, "%s %s\n",
                    valid ? "Proved." : "Not proved:", verdict->text);
    return valid ? ZM_OK : ZM_NO;
}

static zm_status check_source(Question *question, Source *source) {
    Context *context = question->context;
    CertificateInput input = {context, source, ZM_OK};
    VerifierHost host = {.read = read_bytes,
                         .should_stop = should_stop,
                         .user = &input,
                         .memory_limit = memory_available(context),
                         .trust_rules = option_given(&question->options, &option_trust_rules),
                         .forbids_processes = is_confined(context)};
    Verdict verdict;
    verify_certificate(&host, &verdict);
    TRY(input.status);
    if (verdict.finding == FINDING_NOT_TRIED)
        return fail_in_file(context, source_name(source), 0, "%s", verdict.text);
    if (verdict.finding == FINDING_GAVE_UP)
        return fail_limit_in_file(context, source_name(source), 0, "%s", verdict.text);
    return report(question, &verdict);
}

static zm_status run(Question *question) {
    if (question->operand_count != 1 || question->assignment_count)
        return fail_input(question->context,
                          "verify takes one certificate: try  zermelo verify FILE");
    if (option_given(&question->options, &option_trust_rules) && is_confined(question->context))
        TRY(confinement_check(question->context, ACCESS_COMPILER, "--trust-rules"));
    Source *source;
    TRY(source_open(question->context, (SourceOrigin){.name = question->operands[0]}, &source));
    zm_status status = check_source(question, source);
    source_close(source);
    return status;
}

const Verb verb_verify = {
    .name = "verify",
    .summary = "check a certificate from the rules alone",
    .usage = "FILE [OPTION ...]",
    .examples = "zermelo period paper-strip --certificate strip.cert\n"
                "zermelo verify strip.cert\n",
    .about = "Checks a certificate that solve or period wrote, and prints the statement that it "
             "proves, or the reason why it proves nothing. The checker shares no code with the "
             "solvers, and is also the program zermelo-verify.\n"
             "Lua rules in a certificate run in a sandbox. C rules would run with all your "
             "rights, so they are compiled only with --trust-rules.",
    .operands = OPERANDS_FILES,
    .options = OPTIONS(&option_json, &option_trust_rules),
    .run = run,
};
