/* A small table and its parameters, decoded from any bytes. */
#ifndef DTREE_FUZZ_PROBLEM_H
#define DTREE_FUZZ_PROBLEM_H

#include "fuzz/harness.h"

typedef struct problem {
    dt_dataset *data;
    dt_params *params;
} problem;

/* False if the library refused a part of it. The caller frees both handles whatever the result. */
bool take_problem(problem *out, input *in);

#endif
