#include "cluster/slurm_calibrate.h"

#include "cluster/node_command.h"
#include "cluster/slurm.h"
#include "run/cancel.h"

#define MINUTES_A_CALIBRATION 60

/* Threads and ranks are measured on GPU nodes too: an attendee's shell may be there. */
static Words *names_for(const SlurmCalibration *order, const NodeKind *kind, GError **error)
{
    g_autoptr(Words) names = words_new();
    for (guint i = 0; i < order->exercises->len; i++) {
        const Exercise *exercise = order->exercises->pdata[i];
        const Model *model = exercise_model(exercise, error);
        if (!model)
            return NULL;
        if (!model->offloads || kind->gpu->count)
            words_add(names, exercise->name);
    }
    return g_steal_pointer(&names);
}

static gboolean start_on(const SlurmCalibration *order, const NodeKind *kind, GPtrArray *commands,
                         json_t *columns, GError **error)
{
    g_autoptr(Words) names = names_for(order, kind, error);
    if (!names || !names->count)
        return names != NULL;
    g_autoptr(Words) arguments = words_extend(words_of("calibrate", "--json"), order->options);
    words_extend(arguments, names);
    NodeCommand *command = node_command_start(
        &(NodeOrder){order->course->folder, arguments, NULL, NULL, MINUTES_A_CALIBRATION}, kind,
        error);
    if (!command)
        return FALSE;
    g_ptr_array_add(commands, command);
    json_t *rows = json_object();
    for (char **name = names->items; *name; name++)
        json_object_set_new(rows, *name, json_null());
    json_array_append_new(columns, json_pack("{s:s, s:o}", "kind", kind->name, "exercises", rows));
    return TRUE;
}

static gsize count_answers(json_t *column)
{
    gsize count = 0;
    const char *name;
    json_t *row;
    json_object_foreach (json_object_get(column, "exercises"), name, row)
        count += json_is_object(row);
    return count;
}

static gboolean is_complete(json_t *column)
{
    return count_answers(column) == json_object_size(json_object_get(column, "exercises"));
}

static void show_progress(const SlurmCalibration *order, const json_t *columns)
{
    g_autoptr(Words) parts = words_new();
    for (gsize i = 0; i < json_array_size(columns); i++) {
        json_t *column = json_array_get(columns, i);
        words_addf(parts, "%s %zu of %zu", json_get_text(column, "kind"), count_answers(column),
                   json_object_size(json_object_get(column, "exercises")));
    }
    g_autofree char *text = words_join(parts, ", ");
    order->on_progress("calibrating", text);
}

static void note_trouble(json_t *column, const char *text)
{
    if (!is_complete(column) && !json_object_get(column, "trouble"))
        json_object_set_new(column, "trouble", json_text(text));
}

json_t *slurm_calibrate(const SlurmCalibration *order, GError **error)
{
    g_autoptr(GPtrArray) kinds = order->kind
                                     ? cluster_kinds(order->cluster, order->kind, NEEDS_CPU, error)
                                     : g_ptr_array_ref(order->cluster->kinds);
    if (!kinds || !slurm_require("srun", error))
        return NULL;
    g_autoptr(GPtrArray) commands = node_commands_new();
    g_autoptr(json_t) columns = json_array();
    for (guint i = 0; i < kinds->len; i++)
        if (!start_on(order, kinds->pdata[i], commands, columns, error))
            return NULL;
    if (!commands->len) {
        fail(error, ERROR_USAGE,
             "cannot calibrate these exercises on nodes that have no GPU. Name another kind of "
             "node, or another cluster.");
        return NULL;
    }
    show_progress(order, columns);
    json_t *report = NULL;
    for (NodeCommand *command; (command = node_commands_wait(commands, &report));
         json_decref(report)) {
        guint index = 0;
        g_ptr_array_find(commands, command, &index);
        json_t *column = json_array_get(columns, index);
        g_autofree char *complaint = report ? NULL : node_command_complaint(command);
        if (complaint)
            note_trouble(column, *complaint ? complaint : "The job ended without a word.");
        else if (json_get_text(report, "exercise"))
            json_object_set(json_object_get(column, "exercises"), json_get_text(report, "exercise"),
                            report);
        show_progress(order, columns);
    }
    for (guint i = 0; i < commands->len; i++) {
        node_command_cancel(commands->pdata[i]);
        note_trouble(json_array_get(columns, i), "The job was cancelled.");
    }
    return g_steal_pointer(&columns);
}
