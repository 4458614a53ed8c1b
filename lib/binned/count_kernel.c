/* Adds rows to a histogram, a whole cell in one instruction. */
#include "binned/histogram.h"

/* How many rows ahead their bins are asked for. */
#define READ_AHEAD 16

typedef int64_t two_words __attribute__((vector_size(16), may_alias));
typedef int64_t four_words __attribute__((vector_size(32), may_alias, aligned(16)));

DTI_INLINE void add_cell(int32_t words, int64_t *sum, const int64_t *cell)
{
    if (words == 1)
        sum[0] += cell[0];
    else if (words == 2)
        *(two_words *)sum += (two_words){cell[0], cell[1]};
    else
        *(four_words *)sum += (four_words){cell[0], cell[1], cell[2], cell[3]};
}

DTI_INLINE void count_rows(int32_t words, int64_t *cells, const dti_histogram *histogram,
                           int32_t first_lane, dti_samples samples, int32_t sign)
{
    const dti_frame frame = *histogram->frame;
    const uint8_t *codes = histogram->bins->codes + first_lane;
    int64_t stride = histogram->bins->stride;

    int64_t lanes = DTI_MIN(stride - first_lane, DTI_PASS_LANES);
    for (int32_t position = 0; position < samples.count; position++) {
        const uint8_t *ahead =
            codes + samples.rows[DTI_MIN(position + READ_AHEAD, samples.count - 1)] * stride;
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead + lanes - 1);
        int64_t cell[DTI_MOST_WORDS] = {0};
        dti_row_cell(words, &frame, &samples, position, cell);
        for (int32_t word = 0; word < words; word++)
            cell[word] *= sign;
        const uint8_t *row = codes + samples.rows[position] * stride;
#pragma GCC unroll 8
        for (int64_t group = 0; group < DTI_PASS_LANES; group += 4) {
            if (group >= lanes)
                break;
            int64_t *first =
                cells + group / DTI_LANES * dti_block_size(words) + group % DTI_LANES * words;
#pragma GCC unroll 4
            for (int64_t i = 0; i < 4; i++)
                add_cell(words, first + (row[group + i] * (int64_t)DTI_LANES + i) * words, cell);
        }
    }
}

void DTI_KERNEL(dti_count_rows)(int64_t *cells, const dti_histogram *histogram, int32_t first_lane,
                                const dti_samples *samples, int32_t sign)
{
    if (histogram->frame->words == 1)
        count_rows(1, cells, histogram, first_lane, *samples, sign);
    else if (histogram->frame->words == 2)
        count_rows(2, cells, histogram, first_lane, *samples, sign);
    else
        count_rows(DTI_MOST_WORDS, cells, histogram, first_lane, *samples, sign);
}
