#!/bin/sh
# Copies the folder serial to the folder port, and adds one stage's directives to step.c.
# Use: sh port.sh racy|private|threads|copying|gpu
set -e
advance='omp parallel for' energy='omp parallel for' steps='' flag=-fopenmp
case $1 in
private) energy="$energy lastprivate(energy) firstprivate(energy)" ;;
threads) energy="$energy reduction(+ : energy)" ;;
copying | gpu)
    flag=-fopenacc
    advance='acc parallel loop collapse(2) copy(old[0:n * n]) copyin(now[0:n * n])'
    energy='acc parallel loop reduction(+ : energy) copyin(old[0:n * n], now[0:n * n])'
    [ "$1" = copying ] || steps='acc data copy(old[0:n * n], now[0:n * n])'
    ;;
esac
mkdir -p port
cp serial/*.[ch] port
sed "s/-Wall/& $flag/" serial/Makefile >port/Makefile
sed -e "/for (int i = /i #pragma $advance" -e "/for (int c = /i #pragma $energy" \
    -e "${steps:+/for (int step = /i #pragma $steps}" serial/step.c >port/step.c
