/* Reads the errors with which gfortran's run-time library stops a program. */
#pragma once

#include "checkers/report.h"

ReportReader read_fortran_error;
