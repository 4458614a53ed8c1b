/* search=optimal: the tree with the least weighted training error within a small depth. */
#ifndef DTREE_OPTIMAL_OPTIMAL_H
#define DTREE_OPTIMAL_OPTIMAL_H

#include "grow/grow.h"

/* The search reports as much progress as this many greedy trees. */
#define DTI_OPTIMAL_PROGRESS 32

/* As dti_grow. The tree has a note that says whether the search finished. */
dti_grower dti_grow_optimally;

#endif
