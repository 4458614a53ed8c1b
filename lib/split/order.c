/* A radix sort on short keys that nearly always tell the values apart. The runs that share a key
 * are then sorted again on keys of their own. Keys are spaced evenly over the values, and in turn
 * over their bit patterns: the first suits most data, and the second bounds the depth for all. */
#include "split/order.h"

#include "core/arithmetic.h"

#include <math.h>

#define INSERTION_LIMIT 20
#define MOST_DIGIT_BITS 12

/* A key in the high half of a word, and an index in the low half. */
typedef uint64_t keyed;

typedef struct sorter {
    const double *values;
    keyed *first, *second;
    uint32_t *counts; /* for two digits */
} sorter;

static void insertion_sort(const double *values, int32_t *order, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        int32_t index = order[i];
        int32_t j = i;
        for (; j > 0 && values[order[j - 1]] > values[index]; j--)
            order[j] = order[j - 1];
        order[j] = index;
    }
}

static uint64_t rising_bits(double value)
{
    uint64_t bits = dti_bits_of(value + 0.0); /* which turns -0.0 into 0.0 */
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

/* Two digits give each value about 16 keys to itself. */
static int32_t digit_bits_for(int32_t count)
{
    return DTI_MIN((dti_exponent(count) + 6) / 2, MOST_DIGIT_BITS);
}

/* Returns false if all the values are equal. */
static bool make_keys(const sorter *sort, const int32_t *order, int32_t count, bool by_bits)
{
    const double *values = sort->values;
    double low[2] = {values[order[0]], values[order[0]]};
    double high[2] = {low[0], low[0]};
    for (int32_t i = count % 2; i < count; i += 2) {
        for (int32_t j = 0; j < 2; j++) {
            low[j] = DTI_MIN(low[j], values[order[i + j]]);
            high[j] = DTI_MAX(high[j], values[order[i + j]]);
        }
    }
    double least = DTI_MIN(low[0], low[1]);
    double most = DTI_MAX(high[0], high[1]);
    if (least == most)
        return false;

    int32_t key_bits = 2 * digit_bits_for(count);
    double scale = ((1 << key_bits) - 1) / (most - least);
    if (!by_bits && isnormal(scale)) {
        for (int32_t i = 0; i < count; i++) {
            int32_t key = (int32_t)((values[order[i]] - least) * scale);
            sort->first[i] = (keyed)key << 32 | (uint32_t)order[i];
        }
        return true;
    }
    uint64_t base = rising_bits(least);
    int32_t shift = DTI_MAX(64 - __builtin_clzll(rising_bits(most) - base) - key_bits, 0);
    for (int32_t i = 0; i < count; i++)
        sort->first[i] = (rising_bits(values[order[i]]) - base) >> shift << 32 | (uint32_t)order[i];
    return true;
}

static void sort_keys(const sorter *sort, int32_t count)
{
    int32_t bits = digit_bits_for(count);
    uint32_t digits = 1U << bits;
    uint32_t *low = sort->counts;
    uint32_t *high = low + digits;
    keyed *first = sort->first;
    keyed *second = sort->second;
    memset(low, 0, 2 * sizeof *low * digits);
    for (int32_t i = 0; i < count; i++) {
        low[first[i] >> 32 & (digits - 1)]++;
        high[first[i] >> 32 >> bits]++;
    }
    for (uint32_t digit = 0, low_start = 0, high_start = 0; digit < digits; digit++) {
        uint32_t low_count = low[digit];
        uint32_t high_count = high[digit];
        low[digit] = low_start;
        high[digit] = high_start;
        low_start += low_count;
        high_start += high_count;
    }
    for (int32_t i = 0; i < count; i++)
        second[low[first[i] >> 32 & (digits - 1)]++] = first[i];
    for (int32_t i = 0; i < count; i++)
        first[high[second[i] >> 32 >> bits]++] = second[i];
}

/* Every other level takes ten or more bits off the range, so this nests at most 14 deep. */
// NOLINTNEXTLINE(misc-no-recursion)
static void sort_range(const sorter *sort, int32_t *order, int32_t count, bool by_bits)
{
    if (count <= INSERTION_LIMIT) {
        insertion_sort(sort->values, order, count);
        return;
    }
    if (!make_keys(sort, order, count, by_bits))
        return;
    sort_keys(sort, count);

    /* The list of indices that share a key with the one before replaces the keys in `second`. */
    const keyed *keys = sort->first;
    int32_t repeats = 0;
    order[0] = (int32_t)(uint32_t)keys[0];
    for (int32_t i = 1; i < count; i++) {
        order[i] = (int32_t)(uint32_t)keys[i];
        sort->second[repeats] = (keyed)i;
        repeats += (keys[i] ^ keys[i - 1]) >> 32 == 0;
    }
    /* Working from the last run back, a run's own sort only writes over entries already read. */
    while (repeats > 0) {
        int32_t end = (int32_t)sort->second[--repeats] + 1;
        int32_t begin = end - 2;
        for (; repeats > 0 && (int32_t)sort->second[repeats - 1] == begin; repeats--)
            begin--;
        sorter inner = {sort->values, sort->first, sort->second + begin, sort->counts};
        sort_range(&inner, order + begin, end - begin, !by_bits);
    }
}

int32_t dti_order_values(const double *values, int32_t count, int32_t *order,
                         const dti_worker *worker)
{
    int32_t present = 0;
    for (int32_t i = 0; i < count; i++) {
        order[present] = i;
        present += !isnan(values[i]);
    }
    for (int32_t i = 0, next = present; next < count; i++) {
        order[next] = i;
        next += isnan(values[i]) != 0;
    }
    dti_worker scope = *worker;
    sorter sort = {.values = values};
    sort.first = DTI_SCRATCH(&scope, keyed, present);
    sort.second = DTI_SCRATCH(&scope, keyed, present);
    sort.counts = DTI_SCRATCH(&scope, uint32_t, 2 << digit_bits_for(present + 1));
    if (!dti_stopped(worker))
        sort_range(&sort, order, present, false);
    return present;
}
