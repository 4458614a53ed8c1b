/* Divides a block of a sorted table between two children, all lanes at once. */
#include "sorted/lookup.h"

typedef struct progress {
    vint next_left, next_right; /* lines */
    vint gap_left, gap_right;   /* a gap has passed since that side's last row */
} progress;

static void halve_slice(int32_t *to, const int32_t *from, int32_t rows, int32_t lanes,
                        const int32_t *moves, int32_t left_rows)
{
    progress at = {.next_right = vint_of(left_rows)};
    vint found[DTI_TILE];
    vint lines[DTI_TILE];
    for (int32_t first = 0; first < rows; first += DTI_TILE) {
        int32_t count = DTI_MIN(rows - first, DTI_TILE);
        const int32_t *entries = from + (int64_t)first * DTI_LANES;
        dti_look_up(found, moves, entries, count, lanes);
        for (int64_t i = 0; i < count; i++) {
            vint entry = *(const vint *)(entries + i * DTI_LANES);
            vint right = found[i] >> 31;
            at.gap_left |= entry & DTI_AFTER_GAP;
            at.gap_right |= entry & DTI_AFTER_GAP;
            found[i] = (found[i] & DTI_POSITION) | (entry & DTI_IS_MISSING) |
                       vint_select(right, at.gap_right, at.gap_left);
            lines[i] = vint_select(right, at.next_right, at.next_left);
            at.gap_left &= right;
            at.gap_right &= ~right;
            at.next_left += 1 + right;
            at.next_right -= right;
        }
        for (int32_t i = 0; i < count; i++)
            for (int32_t lane = 0; lane < lanes; lane++)
                to[(int64_t)((int32_t *)&lines[i])[lane] * DTI_LANES + lane] =
                    ((int32_t *)&found[i])[lane];
    }
}

void DTI_KERNEL(dti_halve_block)(int32_t *to, const int32_t *from, int32_t rows, int32_t lanes,
                                 const int32_t *moves, int32_t left_rows)
{
    for (int32_t lane = 0; lane < lanes; lane += DTI_WIDTH) {
        if (lanes - lane >= DTI_WIDTH)
            halve_slice(to + lane, from + lane, rows, DTI_WIDTH, moves, left_rows);
        else
            halve_slice(to + lane, from + lane, rows, lanes - lane, moves, left_rows);
    }
}
