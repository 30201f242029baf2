// expect: passed
#include <mutex>
#include <thread>
#include <vector>

double integrate(double a, double b, long steps, int threads)
{
    const double width = (b - a) / steps;
    double total = 0;
    std::mutex guard;
    std::vector<std::thread> workers;
    for (int t = 0; t < threads; t++)
        workers.emplace_back([=, &total, &guard] {
            double sum = 0;
            for (long i = steps * t / threads; i < steps * (t + 1) / threads; i++) {
                double x = a + (i + 0.5) * width;
                sum += 4 / (1 + x * x);
            }
            std::lock_guard<std::mutex> held(guard);
            total += sum;
        });
    for (std::thread &worker : workers)
        worker.join();
    return total * width;
}
