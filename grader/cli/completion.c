/* The script holds what the table of commands says. It asks speedlab for names that depend on the
 * course. */
#include "base/text.h"
#include "cli/help.h"
#include "cli/output.h"

#include <string.h>

static char *names_of;

static const GOptionEntry options[] = {
    {"names", 0, 0, G_OPTION_ARG_FILENAME, &names_of,
     "For the script: list the course's exercises or tracks", "exercises|tracks"},
    {0},
};

static const char script_start[] =
    "# Bash completion for speedlab, from `speedlab completion`.\n"
    "_speedlab_offer() {\n"
    "    COMPREPLY=()\n"
    "    [ -z \"$1\" ] || mapfile -t COMPREPLY <<<\"$1\"\n"
    "}\n"
    "_speedlab() {\n"
    "    local word=$2 before=$3 command='' options='' kind='' course=() i\n"
    "    # Bash splits --option=value into three words.\n"
    "    [ \"$before\" != = ] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
    "        if [ \"${COMP_WORDS[i]}\" = --course ]; then\n"
    "            [ \"${COMP_WORDS[++i]}\" != = ] || ((++i))\n"
    "            course=(--course \"${COMP_WORDS[i]/#\\~/$HOME}\")\n"
    "        elif [ -z \"$command\" ]; then\n"
    "            command=${COMP_WORDS[i]}\n"
    "        fi\n"
    "    done\n";

static const char script_end[] =
    "    [[ $word != -* ]] || kind=\"words $options\"\n"
    "    case $kind in\n"
    "    exercises | tracks)\n"
    "        kind=$(\"${1/#\\~/$HOME}\" completion --names \"$kind\" \"${course[@]}\" "
    "2>/dev/null)\n"
    "        _speedlab_offer \"$(compgen -W \"$kind\" -- \"$word\")\" ;;\n"
    "    causes)\n"
    "        kind=$(\"${1/#\\~/$HOME}\" explain 2>/dev/null | cut -d ' ' -f 1)\n"
    "        _speedlab_offer \"$(compgen -W \"$kind\" -- \"$word\")\" ;;\n"
    "    words*) _speedlab_offer \"$(compgen -W \"${kind#words}\" -- \"$word\")\" ;;\n"
    "    files) COMPREPLY=() && compopt -o default ;;\n"
    "    folders) COMPREPLY=() && compopt -o dirnames ;;\n"
    "    *) COMPREPLY=() ;;\n"
    "    esac\n"
    "}\n"
    "complete -F _speedlab speedlab\n";

/* What a placeholder of a usage line stands for. */
static const char *kind_of(const char *placeholder)
{
    static const char *const kinds[][2] = {
        {"EXERCISE", "exercises"}, {"PATH", "files"},      {"CSV", "files"},
        {"SUBMISSIONS", "files"},  {"RESULTS", "folders"}, {"DIR", "folders"},
        {"CAUSE", "causes"},       {"PROGRAM", "files"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strstr(placeholder, kinds[i][0]))
            return kinds[i][1];
    return "";
}

/* An option's choices are given as "a|b", in its placeholder or in the usage line. */
static char *kind_of_value(const GOptionEntry *option, const char *usage)
{
    if (g_str_equal(option->long_name, "track"))
        return g_strdup("tracks");
    g_autofree char *own = help_option(option);
    g_autofree char *pattern = g_strdup_printf("--%s ([\\w-]+(?:\\|[\\w-]+)+)", option->long_name);
    g_autofree char *list = text_match(strchr(own, '|') ? own : usage, pattern, 1);
    return list ? g_strconcat("words ", g_strdelimit(list, "|", ' '), NULL)
                : g_strdup(kind_of(option->arg_description));
}

static void add_options(GString *values, Words *names, const char *pattern, const char *usage,
                        const GOptionEntry *list)
{
    for (const GOptionEntry *option = list; option && option->long_name; option++) {
        words_addf(names, "--%s", option->long_name);
        g_autofree char *kind = option->arg_description ? kind_of_value(option, usage) : NULL;
        if (kind)
            g_string_append_printf(values, "    %s:--%s) kind='%s' ;;\n", pattern,
                                   option->long_name, kind);
    }
}

static char *script(void)
{
    GString *out = g_string_append(g_string_new(script_start), "    case $command in\n");
    g_autoptr(GString) values = g_string_new("");
    g_autoptr(Words) common = words_new();
    g_autoptr(Words) commands = words_new();
    add_options(values, common, "*", "", cli_common_options);
    for (const CliCommand *const *command = cli_commands; *command; command++) {
        if (!help_lists(*command))
            continue;
        g_autoptr(Words) names = words_copy(common);
        add_options(values, names, (*command)->name, (*command)->arguments, (*command)->options);
        g_autofree char *joined = words_join(names, " ");
        g_string_append_printf(out, "    %s) options='%s' kind='%s' ;;\n", (*command)->name, joined,
                               kind_of((*command)->arguments));
        words_add(commands, (*command)->name);
    }
    g_autofree char *all = words_join(commands, " ");
    g_autofree char *leading = words_join(common, " ");
    g_string_append_printf(out,
                           "    '' | help) options='%s --version' kind='words %s' ;;\n    esac\n"
                           "    case $command:$before in\n%s    esac\n%s",
                           leading, all, values->str, script_end);
    return g_string_free(out, FALSE);
}

static Words *tracks_of(const Course *course, GError **error)
{
    g_autoptr(GPtrArray) exercises = course_exercises(course, NULL, error);
    Words *tracks = exercises ? words_of("full") : NULL;
    for (guint i = 0; exercises && i < exercises->len; i++)
        for (char **track = ((Exercise *)exercises->pdata[i])->tracks->items; *track; track++)
            if (!words_contain(tracks, *track))
                words_add(tracks, *track);
    return tracks;
}

static char *names(const Course *course, GError **error)
{
    g_autoptr(Words) found = NULL;
    if (g_str_equal(names_of, "exercises"))
        found = words_copy(course->names);
    else if (g_str_equal(names_of, "tracks"))
        found = tracks_of(course, error);
    else
        fail(error, ERROR_USAGE, "cannot list `%s`. Use exercises or tracks.", names_of);
    GString *out = g_string_new("");
    /* Bash expands the list, so nothing in it may be more than a name. */
    for (guint i = 0; found && i < found->count; i++)
        if (g_regex_match_simple("^[\\w.+-]+$", found->items[i], G_REGEX_RAW, 0))
            g_string_append_printf(out, "%s\n", found->items[i]);
    return g_string_free(out, FALSE);
}

static ExitStatus run(const Invocation *invocation, GError **error)
{
    g_autofree char *text = names_of ? names(invocation->course, error) : script();
    print_text(text);
    return EXIT_OK;
}

const CliCommand completion_command = {
    .name = "completion",
    .arguments = "",
    .summary = "Print the script for Bash's completion",
    .description = "Prints the script that lets Bash complete commands, options and names. Use it "
                   "with: source <(speedlab completion)",
    .options = options,
    .run = run,
};
