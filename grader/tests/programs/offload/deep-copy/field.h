typedef struct {
    int n;
    double *now, *next;
} Field;

extern double rate, weights[3];
#pragma acc declare create(rate, weights)

#pragma acc routine seq
double blend(const double *around);

#pragma acc routine vector
double row_sum(const double *row, int n);

void field_enter(Field *field);
void field_exit(Field *field);
void field_step(Field *field);
