/* Looking up a number for each entry of some lines, for kernels. Scalar loads a tile ahead of the
 * vector code are faster than gather instructions on most processors. */
#ifndef DTREE_SORTED_LOOKUP_H
#define DTREE_SORTED_LOOKUP_H

#include "core/vector.h"
#include "sorted/table.h"

/* Lines handled at a time. */
#define DTI_TILE 32

/* Lanes are handled four at a time, so those just past the last must hold a valid position. */
#define DTI_LANE_GROUP 4

/* Sets the first `lanes` lanes of each found[i], from a table of floats or of integers. */
DTI_INLINE void dti_look_up(void *found, const void *by_position, const int32_t *entries,
                            int32_t lines, int32_t lanes)
{
    for (int64_t i = 0; i < lines; i++)
        for (int32_t group = 0; group < lanes; group += DTI_LANE_GROUP)
            for (int32_t lane = group; lane < group + DTI_LANE_GROUP; lane++)
                memcpy((int32_t *)found + i * DTI_WIDTH + lane,
                       (const int32_t *)by_position +
                           (entries[i * DTI_LANES + lane] & DTI_POSITION),
                       4);
}

#endif
