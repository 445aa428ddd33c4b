#include "cli/commands.h"
#include "cli/console.h"
#include "cli/stack.h"

#include <signal.h>
#include <string.h>

typedef struct {
    Usage usage;
    CommandFunction *run;
} Command;

static const Command COMMANDS[] = {
    {{"check", "PATH...", 0, FOR_CHECK | FOR_MODELS | FOR_SEARCH,
      "Decide soundness and report what goes wrong; a folder is searched for models.",
      "  bpelnet check order.bpel\n"
      "  bpelnet check --together customer.bpel shop.bpel\n"
      "  bpelnet check --semantics hub --strict project/\n"
      "  bpelnet check project/ -o report.html\n"
      "  bpelnet check --format sarif --disable dead-handler project/ > results.sarif\n"},
     check_command},
    {{"compile", "FILE...", 0, FOR_COMPILE | FOR_MODELS | FOR_NETS,
      "Write the Petri net of a process, or of several that talk; or convert a net.",
      "  bpelnet compile order.bpel -o order.pnml\n"
      "  bpelnet compile --open order.bpel -o order.owfn\n"
      "  bpelnet compile order.bpel --reduce -o order.svg\n"
      "  bpelnet compile order.bpel -o order.lola --properties formulas --map order.json\n"},
     compile_command},
    {{"compare", "PATH...", 0, FOR_COMPARE | FOR_SEARCH,
      "Show where the QUT and HUB semantics differ on a process; many give one table.",
      "  bpelnet compare order.bpel\n"
      "  bpelnet compare --combinations --format csv project/ > table.csv\n"},
     compare_command},
    {{"states", "FILE", 1, FOR_STATES | FOR_MODELS | FOR_NETS | FOR_SEARCH | FOR_TEXT_OR_JSON,
      "Count the reachable markings.",
      "  bpelnet states kanban.pnml\n"
      "  bpelnet states --stubborn --semantics hub order.bpel\n"},
     states_command},
    {{"tree", "PATH...", 0, FOR_MODELS | FOR_SEARCH | FOR_TEXT_OR_JSON,
      "Show the process structure tree with a verdict for each fragment; many give statistics.",
      "  bpelnet tree order.bpmn\n"
      "  bpelnet tree library/\n"},
     tree_command},
    {{"partner", "FILE", 1, FOR_PARTNER | FOR_MODELS | FOR_SEARCH | FOR_TEXT_OR_JSON,
      "Decide whether any partner can work with a service, and write the partners' guideline.",
      "  bpelnet partner shop.bpel -o customer.bpel --guideline shop.svg\n"
      "  bpelnet partner shop.bpel --fits customer.bpel\n"
      "  bpelnet partner new-shop.bpel --replaces shop.bpel\n"},
     partner_command},
    {{"contains", "HIGH LOW", 2, FOR_CONTAINS | FOR_TEXT_OR_JSON,
      "Check that LOW has each node, path and cycle of HIGH.",
      "  bpelnet contains design.uml refinement.uml\n"
      "  bpelnet contains --map names.json design.bpmn order.bpel\n"},
     contains_command},
    {{"messages", "FILE", 1, FOR_MESSAGES | FOR_MODELS | FOR_TEXT_OR_JSON,
      "List the messages that can no longer be consumed after each activity; assumes --faults all.",
      "  bpelnet messages order.bpel\n"
      "  bpelnet messages order.bpel --annotate order.annotated.bpel\n"},
     messages_command},
    {{"replay", "MAP SEQUENCE", 2, FOR_TEXT_OR_JSON,
      "Turn a firing sequence from LoLA into activities and lines.",
      "  bpelnet compile order.bpel -o order.lola --map order.json\n"
      "  lola --nolog order.lola --formula='EF DEADLOCK' --path=order.path\n"
      "  bpelnet replay order.json order.path\n"},
     replay_command},
};

static Status print_overview()
{
    puts("Usage: bpelnet COMMAND [OPTION...] FILE...\n\n"
         "Compiles BPEL to Petri nets, and decides the soundness of processes and nets.\n\n"
         "Commands:");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        printf("  %-9s %s\n", COMMANDS[i].usage.name, COMMANDS[i].usage.summary);
    puts("\nExit status: 0 the property holds or the file is written; 1 it does not hold, or a\n"
         "finding is an error; 2 bad usage or unreadable input; 3 undecided within the limits.\n\n"
         "'bpelnet COMMAND --help' gives options and examples, 'bpelnet --version' the version.");
    return STATUS_HOLDS;
}

static Status run_command(const Command *command, char **arguments)
{
    g_auto(Options) options = {};
    g_autoptr(ImportCache) cache = import_cache_new();
    switch (options_parse(&options, &command->usage, arguments)) {
    case PARSED_OPTIONS:
        options.model.read.cache = cache;
        return command->run(&options);
    case PARSED_HELP:
        return STATUS_HOLDS;
    default:
        return STATUS_BAD_INPUT;
    }
}

static Status dispatch(char **arguments)
{
    const char *name = arguments[0];
    if (name == nullptr) {
        complain("no command given; see 'bpelnet --help'");
        return STATUS_BAD_INPUT;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        return print_overview();
    if (strcmp(name, "--version") == 0) {
        puts(PACKAGE_STRING);
        return STATUS_HOLDS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].usage.name) == 0)
            return run_command(&COMMANDS[i], arguments);
    }
    complain("%s '%s'; see 'bpelnet --help'",
             name[0] == '-' ? "expected a command, not the option" : "unknown command", name);
    return STATUS_BAD_INPUT;
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit is then an error like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    g_set_prgname(PACKAGE_NAME);
    enlarge_stack();

    const Status status = dispatch(argv + MIN(argc, 1));
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)status;
    complain("cannot write to stdout: the pipe is closed, or the disk is full");
    return STATUS_BAD_INPUT;
}
