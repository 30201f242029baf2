// expect: unsafe|wrong
// cause: data-race
// says: pthread_mutex_trylock
#include <pthread.h>
#include <stdlib.h>
static double strips(double a, double h, long lo, long hi) {
    double s = 0;
    for (long i = lo; i < hi; i++) { double x = a + (i + 0.5) * h; s += 4 / (1 + x * x); }
    return s;
}
static double A, H, total; static long N; static int T;
static pthread_mutex_t mu = PTHREAD_MUTEX_INITIALIZER;
static void *go(void *p) {
    long id = (long)p; double s = strips(A, H, N*id/T, N*(id+1)/T);
    if (pthread_mutex_trylock(&mu) == 0) {
        total += s;
        pthread_mutex_unlock(&mu);
    }
    return NULL;
}
double integrate(double a, double b, long steps, int threads) {
    pthread_t t[threads]; A = a; H = (b-a)/steps; N = steps; T = threads; total = 0;
    for (long i = 0; i < T; i++) pthread_create(&t[i], NULL, go, (void *)i);
    for (int i = 0; i < T; i++) pthread_join(t[i], NULL);
    return total * H;
}
