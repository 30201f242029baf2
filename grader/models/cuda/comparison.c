#include "models/cuda/comparison.h"

#include <math.h>

static Program program_of(const Survey *survey, double flops)
{
    Program program = {.survey = survey};
    if (!survey)
        return program;
    program.seconds = estimate_survey(survey, flops);
    g_autoptr(GArray) all_sites = g_array_new(FALSE, FALSE, sizeof(Site));
    Kernel longest = {0};
    double most_seconds = 0;
    for (guint i = 0; i < survey->kernels->len; i++) {
        const Kernel *kernel = &g_array_index(survey->kernels, Kernel, i);
        g_array_append_vals(all_sites, kernel->sites->data, kernel->sites->len);
        Demand demand = demand_of(kernel);
        if (estimate_kernel(&demand) > most_seconds) {
            most_seconds = estimate_kernel(&demand);
            longest = *kernel;
        }
    }
    program.total = demand_of(&(Kernel){.sites = all_sites});
    program.total.kernel = longest;
    return program;
}

Comparison comparison_of(const Trial *trial, const Survey *own, const Survey *solution)
{
    const Problem *problem = trial->problem;
    double flops = problem ? problem_describe(problem, problem->timed, 1).flops : 0;
    return (Comparison){trial, program_of(own, flops), program_of(solution, flops)};
}

double gain_from_saving(const Comparison *comparison, double seconds)
{
    double now = comparison->own.seconds;
    return fmax(1, now / fmax(now - seconds, comparison->solution.seconds));
}

double gain_from_cure(const Comparison *comparison, Cure *cure)
{
    const GArray *kernels = comparison->own.survey->kernels;
    double saved = 0;
    for (guint i = 0; i < kernels->len; i++) {
        Demand demand = demand_of(&g_array_index(kernels, Kernel, i));
        double before = estimate_kernel(&demand);
        cure(&demand, comparison);
        saved += fmax(0, before - estimate_kernel(&demand));
    }
    return gain_from_saving(comparison, saved);
}

const Site *worst_site(const Survey *survey, double (*score)(const Site *))
{
    const Site *worst = NULL;
    for (guint k = 0; k < survey->kernels->len; k++) {
        const GArray *sites = g_array_index(survey->kernels, Kernel, k).sites;
        for (guint s = 0; s < sites->len; s++) {
            const Site *site = &g_array_index(sites, Site, s);
            if (site->location.line && score(site) > (worst ? score(worst) : 0))
                worst = site;
        }
    }
    return worst;
}

char *comparison_place(const Comparison *comparison, Location location)
{
    return location_text(location, comparison->trial->sources, "one line");
}
