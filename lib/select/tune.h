/* The ways of growing that tune tries. Each is a move: a change to the best parameters so far. */
#ifndef DTREE_SELECT_TUNE_H
#define DTREE_SELECT_TUNE_H

#include "core/params.h"
#include "data/dataset.h"

#define DTI_MOST_MOVES 12

/* A view of the host's parameters in which each has its value in force, and in which tune has
 * opened the unset ones that every trial chooses for itself. */
dt_params dti_first_params(const dt_params *given);

/* 1 without tune: the first parameters as they are. */
int32_t dti_move_count(const dt_dataset *data, const dt_params *given);

/* Changes only what the host left unset. */
void dti_make_move(dt_params *params, int32_t index, const dt_dataset *data,
                   const dt_params *given);

/* Whether moves have left two sets of parameters the same. */
bool dti_grow_alike(const dti_settings *a, const dti_settings *b);

/* How many folds score each move, when a deal has this many parts. */
int32_t dti_tune_folds(int32_t rows, int32_t parts);

#endif
