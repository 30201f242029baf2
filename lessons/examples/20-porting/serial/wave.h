#ifndef WAVE_H
#define WAVE_H

typedef struct {
    int n;             // cells along each side
    double *old, *now; // the heights at two times
} Wave;

Wave wave_new(int n);
void wave_free(Wave *wave);
int wave_write(const Wave *wave, const char *path);

// Returns the sum of the energy over all steps.
double wave_run(Wave *wave, int steps);

#endif
