/* Divides a block of a sorted table between two children, all lanes at once. */
#include "core/vector.h"
#include "sorted/table.h"

/* Entries are stored this many lines after they are worked out, when scalar code can read them from
 * memory without waiting. That is faster than scatter instructions. */
#define DELAY 4

/* An entry in the low half of a word, and its place in the block in the high half. */
typedef struct placed {
    _Alignas(vint) uint64_t lanes[DTI_WIDTH];
} placed;

DTI_INLINE void store_line(int32_t *to, const placed *line, int32_t lanes)
{
#pragma GCC unroll 16
    for (int32_t lane = 0; lane < lanes; lane++) {
        uint64_t word = line->lanes[vpaired_place(lane)];
        __asm__("" : "+r"(word)); /* keeps it one load, not two */
        to[(word >> 32) * DTI_LANES + (size_t)lane] = (int32_t)(uint32_t)word;
    }
}

DTI_INLINE void halve_slice(int32_t *to, const int32_t *from, int32_t rows, int32_t lanes,
                            const int32_t *moves, int32_t left_rows)
{
    vint next_left = {0};
    vint next_right = vint_of(left_rows);
    vint gap_left = {0}; /* a gap has passed since that side's last row */
    vint gap_right = {0};
    placed waiting[2 * DELAY];
    for (uint32_t line = 0; line < (uint32_t)rows + DELAY; line++, from += DTI_LANES) {
        if (line >= DELAY)
            store_line(to, &waiting[(line - DELAY) % (2 * DELAY)], lanes);
        if (line >= (uint32_t)rows)
            continue;
        vint entry = *(const vint *)from;
        vint move = vlook_up(moves, from, DTI_POSITION, lanes);
        vint right = move >> 31;
        gap_left |= entry & DTI_AFTER_GAP;
        gap_right |= entry & DTI_AFTER_GAP;
        vpair(waiting[line % (2 * DELAY)].lanes,
              (move & DTI_POSITION) | (entry & DTI_NO_VALUE) |
                  vint_select(right, gap_right, gap_left),
              vint_select(right, next_right, next_left));
        gap_left &= right;
        gap_right &= ~right;
        next_left += 1 + right;
        next_right -= right;
    }
}

/* Lanes go in fours. */
void DTI_KERNEL(dti_halve_block)(int32_t *to, const int32_t *from, int32_t rows, int32_t lanes,
                                 const int32_t *moves, int32_t left_rows)
{
    for (; lanes > 0; lanes -= DTI_WIDTH, to += DTI_WIDTH, from += DTI_WIDTH) {
        if (lanes > DTI_WIDTH - 4)
            halve_slice(to, from, rows, DTI_WIDTH, moves, left_rows);
#if DTI_WIDTH > 8
        else if (lanes > 8)
            halve_slice(to, from, rows, 12, moves, left_rows);
        else if (lanes > 4)
            halve_slice(to, from, rows, 8, moves, left_rows);
#endif
#if DTI_WIDTH > 4
        else
            halve_slice(to, from, rows, 4, moves, left_rows);
#endif
    }
}
