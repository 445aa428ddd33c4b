#include "report/messages.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/save.h"

static const MessageAnalysis *analyze(const Model *model, const Options *options,
                                      Findings *findings)
{
    if (model->process != nullptr) {
        /* A fault that nothing catches still runs compensation and termination handlers. */
        Semantics semantics = options->model.semantics;
        semantics.faults = options->faults_given ? semantics.faults : FAULTS_ALL;
        return analyze_messages(model->arena, model->process, semantics, MESSAGES_BY_SEARCH,
                                findings);
    }
    if (!findings_have(findings, SEVERITY_ERROR))
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){options->files[0], 0},
                     "the message analysis needs a BPEL process");
    return nullptr;
}

Status messages_command(const Options *options)
{
    const char *file = options->files[0];
    if (!spares_inputs(options->annotate, options->files, 1))
        return STATUS_BAD_INPUT;
    g_autoptr(Findings) findings = findings_new();
    g_auto(Model) model = model_load(file, &options->model.read, findings);
    const MessageAnalysis *analysis = analyze(&model, options, findings);
    g_autoptr(GString) copy = nullptr;
    if (analysis != nullptr && options->annotate != nullptr)
        copy = annotate_messages(model.content, model.process, analysis, findings);

    g_autoptr(GString) text = g_string_new(nullptr);
    const bool lists = g_strcmp0(options->annotate, "-") != 0;
    if (options->report == &JSON_REPORT && lists) {
        json_messages(text, file, analysis, findings);
    } else {
        print_findings(file, findings);
        if (analysis != nullptr && options->annotate == nullptr)
            text_messages(text, file, analysis);
    }
    print(stdout, text);
    const bool saved =
        options->annotate == nullptr || (copy != nullptr && save(options->annotate, copy));
    return analysis != nullptr && saved ? STATUS_HOLDS : STATUS_BAD_INPUT;
}
