#include "cli/console.h"
#include "cli/option_table.h"

#include <string.h>

enum { HELP_COLUMN = 30 };

/* What GOption found for one row of the table. */
typedef struct {
    char **values;
    gboolean is_set;
} Given;

static void print_help(const Usage *usage)
{
    printf("Usage: bpelnet %s [OPTION...] %s\n\n%s\n\nOptions (a first choice is the default):\n",
           usage->name, usage->operands, usage->summary);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if ((option->groups & usage->groups) == 0)
            continue;
        int width = option->letter != '\0' ? printf("  -%c, ", option->letter) : printf("  ");
        width += printf("--%s", option->name);
        if (option->value != nullptr)
            width += printf(" %s", option->value);
        if (width + 2 > HELP_COLUMN) { /* two blanks tell the man page where the help begins */
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
    printf("\nExamples:\n%s", usage->examples);
}

static bool find_choice(const Option *option, const char *text, uint32_t *position)
{
    g_auto(GStrv) choices = g_strsplit(option->value, "|", -1);
    for (*position = 0; choices[*position] != nullptr; ++*position) {
        if (g_strcmp0(choices[*position], text) == 0)
            return true;
    }
    return false;
}

/* Two forms that GOption lacks become --name=value: "-j4", and an optional value that is left out
 * before a file's name. */
static void spell_out(char **arguments, const Option *option)
{
    for (char **word = arguments; *word != nullptr && strcmp(*word, "--") != 0; word++) {
        g_autofree char *old = *word;
        const char *value = nullptr;
        uint32_t position = 0;
        if (option->letter != '\0' && old[0] == '-' && old[1] == option->letter && old[2] != '\0')
            value = old + 2;
        else if (option->implied != nullptr && g_str_has_prefix(old, "--") &&
                 strcmp(old + 2, option->name) == 0 && !find_choice(option, word[1], &position))
            value = option->implied;
        *word = value != nullptr ? g_strconcat("--", option->name, "=", value, nullptr)
                                 : g_steal_pointer(&old);
    }
}

/* Values are read as file names, which GOption leaves in their encoding. */
static bool collect(Options *options, const Usage *usage, char **arguments, Given *given,
                    gboolean *wants_help)
{
    g_auto(GStrv) words = g_strdupv(arguments);
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, OPTION_COUNT + 3);
    size_t count = 0;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &OPTIONS[i];
        if ((option->groups & usage->groups) == 0)
            continue;
        spell_out(words, option);
        entries[count++] = (GOptionEntry){
            .long_name = option->name,
            .short_name = option->letter,
            .arg = option->value != nullptr ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
            .arg_data = option->value != nullptr ? (void *)&given[i].values : &given[i].is_set,
        };
    }
    entries[count++] = (GOptionEntry){"help", 'h', .arg_data = wants_help};
    entries[count] = (GOptionEntry){G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                    .arg_data = &options->files};

    g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
    g_autoptr(GError) error = nullptr;
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, nullptr);
    if (!g_option_context_parse_strv(context, &words, &error))
        return complain("%c%s; see 'bpelnet %s --help'", g_ascii_tolower(error->message[0]),
                        error->message + 1, usage->name);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (given[i].values != nullptr)
            g_ptr_array_add(options->values, given[i].values);
    }
    return true;
}

static bool apply(Options *options, const Option *option, const Given *given)
{
    const bool has_choices = option->value != nullptr && strchr(option->value, '|') != nullptr;
    if (given->is_set)
        option->apply(options, (Value){});
    for (char **text = given->values; text != nullptr && *text != nullptr; text++) {
        Value value = {.text = *text, .all = given->values};

        const bool fits = has_choices ? find_choice(option, *text, &value.choice) : **text != '\0';
        const char *expected = fits ? option->apply(options, value) : option->value;
        if (expected != nullptr)
            return complain("--%s expects %s, not '%s'", option->name, expected, *text);
    }
    return true;
}

static void free_words(void *words)
{
    g_strfreev(words);
}

Parsed options_parse(Options *options, const Usage *usage, char **arguments)
{
    *options = default_options();
    options->values = g_ptr_array_new_with_free_func(free_words);
    g_autofree Given *given = g_new0(Given, OPTION_COUNT);
    gboolean wants_help = FALSE;
    if (!collect(options, usage, arguments, given, &wants_help))
        return PARSED_NOTHING;
    if (wants_help) {
        print_help(usage);
        return PARSED_HELP;
    }
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!apply(options, &OPTIONS[i], &given[i]))
            return PARSED_NOTHING;
    }
    const guint count = options->files != nullptr ? g_strv_length(options->files) : 0;
    if (count > 0 && (usage->operand_count == 0 || usage->operand_count == count))
        return PARSED_OPTIONS;
    complain("too %s files; usage: bpelnet %s [OPTION...] %s",
             count > usage->operand_count ? "many" : "few", usage->name, usage->operands);
    return PARSED_NOTHING;
}

void options_clear(Options *options)
{
    g_strfreev(options->files);
    g_ptr_array_unref(options->values);
}
