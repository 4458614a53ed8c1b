/* A radix sort on short keys that nearly always tell the values apart. A run that shares a key and
 * is out of order is sorted again on keys of its own. Keys are spaced evenly over the values, and
 * in turn over their bit patterns: the first suits most data, and the second bounds the depth for
 * all. */
#include "split/order.h"

#include "core/arithmetic.h"

#include <math.h>

#define INSERTION_LIMIT 16
#define MOST_DIGIT_BITS 12
#define PROBES 8

/* A key in the high half of a word, and an index in the low half. */
typedef uint64_t keyed;

typedef struct keying {
    double least, most;
    double scale; /* 0 to use the bit patterns */
    int32_t shift;
    int32_t digits, digit_bits;
} keying;

static void append_missing(const double *values, int32_t count, int32_t *entries, int32_t present)
{
    for (int32_t i = 0, next = present; next < count; i++) {
        entries[next] = i | DTI_NO_VALUE | (next == present ? DTI_AFTER_GAP : 0);
        next += isnan(values[i]) != 0;
    }
}

static void sort_few(const double *values, int32_t count, int32_t *entries)
{
    int32_t present = 0;
    for (int32_t i = 0; i < count; i++) {
        if (isnan(values[i]))
            continue;
        int32_t j = present++;
        for (; j > 0 && values[entries[j - 1]] > values[i]; j--)
            entries[j] = entries[j - 1];
        entries[j] = i;
    }
    for (int32_t i = present - 1; i > 0; i--)
        entries[i] |= values[entries[i]] != values[entries[i - 1]] ? DTI_AFTER_GAP : 0;
    append_missing(values, count, entries, present);
}

static uint64_t rising_bits(double value)
{
    uint64_t bits = dti_bits_of(value + 0.0); /* which turns -0.0 into 0.0 */
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static void find_range(keying *keys, const double *values, int32_t count)
{
    double low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (int32_t first = 0; first < count; first += 4) {
        const double *four = values + DTI_MIN(first, count - 4);
#pragma GCC unroll 4
        for (int32_t i = 0; i < 4; i++) {
            low[i] = DTI_MIN(four[i], low[i]);
            high[i] = DTI_MAX(four[i], high[i]);
        }
    }
    keys->least = DTI_MIN(DTI_MIN(low[0], low[1]), DTI_MIN(low[2], low[3]));
    keys->most = DTI_MAX(DTI_MAX(high[0], high[1]), DTI_MAX(high[2], high[3]));
}

/* A wrong guess only costs time. */
static bool seem_whole(const keying *keys, const double *values, int32_t count)
{
    double range = keys->most - keys->least;
    bool whole =
        range >= 1 && range < DTI_MIN(count, 1 << MOST_DIGIT_BITS) && range == (int32_t)range;
    for (int64_t i = 0; i < PROBES && whole; i++) {
        double step = values[i * count / PROBES] - keys->least;
        whole = isnan(step) || step == (int32_t)step;
    }
    return whole;
}

static keying plan_keys(const double *values, int32_t count, bool by_bits)
{
    keying keys = {.scale = 1, .digits = 1};
    find_range(&keys, values, count);
    if (!(keys.least < keys.most))
        return keys;
    if (!by_bits && seem_whole(&keys, values, count)) {
        keys.digit_bits = dti_exponent(keys.most - keys.least) + 1;
        return keys;
    }
    /* Each value gets some dozens of keys to itself. */
    int32_t wanted = DTI_MIN(dti_exponent(count) + 7, 30);
    keys.digits = wanted < 2 * MOST_DIGIT_BITS ? 2 : 3;
    keys.digit_bits = (wanted + keys.digits - 2) / keys.digits;
    int32_t bits = keys.digits * keys.digit_bits;
    keys.scale = ((1 << bits) - 1) / (keys.most - keys.least);
    if (by_bits || !isnormal(keys.scale)) {
        keys.scale = 0;
        keys.shift = DTI_MAX(
            64 - __builtin_clzll(rising_bits(keys.most) - rising_bits(keys.least)) - bits, 0);
    }
    return keys;
}

/* The least value is often most of the values, and needs no sorting: its indices go straight to the
 * entries. Returns how many other values there are. */
DTI_INLINE int32_t make_keys(bool by_bits, keying keys, const double *values, int32_t count,
                             keyed *others, int32_t *entries, int32_t *least_count)
{
    uint64_t base = rising_bits(keys.least);
    size_t lowest = 0;
    size_t higher = 0;
    for (int32_t i = 0; i < count; i++) {
        double value = DTI_MAX(values[i], keys.least); /* never NaN */
        keyed key = by_bits ? (rising_bits(value) - base) >> keys.shift
                            : (keyed)(int64_t)((value - keys.least) * keys.scale);
        others[higher] = key << 32 | (uint32_t)i;
        entries[lowest] = i;
        higher += values[i] > keys.least;
        lowest += values[i] <= keys.least;
    }
    *least_count = (int32_t)lowest;
    return (int32_t)higher;
}

static void sort_digit(keyed *to, const keyed *from, int32_t count, int32_t shift, int32_t bits,
                       uint32_t *starts)
{
    uint32_t last = (1U << bits) - 1;
    memset(starts, 0, (last + 1) * sizeof *starts);
    for (int32_t i = 0; i < count; i++)
        starts[from[i] >> shift & last]++;
    for (uint32_t digit = 0, start = 0; digit <= last; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = start;
        start += size;
    }
    for (int32_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & last]++] = from[i];
}

static void sort_values(const double *values, int32_t count, int32_t *entries, bool by_bits,
                        dti_worker scope);

/* Every other level takes ten or more bits off the range, so these two nest at most 14 deep. */
// NOLINTBEGIN(misc-no-recursion)

static void sort_run(const double *values, const keyed *run, int32_t count, int32_t *entries,
                     bool by_bits, dti_worker scope)
{
    double *own = DTI_SCRATCH(&scope, double, count);
    if (dti_stopped(&scope))
        return;
    for (int32_t i = 0; i < count; i++)
        own[i] = values[(uint32_t)run[i]];
    sort_values(own, count, entries, by_bits, scope);
    for (int32_t i = 0; i < count && !dti_stopped(&scope); i++)
        entries[i] =
            (int32_t)(uint32_t)run[entries[i] & DTI_POSITION] | (entries[i] & DTI_AFTER_GAP);
    entries[0] |= DTI_AFTER_GAP;
}

/* `faults` is spare room for the places where the keys left two values out of order. */
static void settle(const double *values, const keyed *sorted, int32_t count, int32_t *entries,
                   keyed *faults, bool by_bits, const dti_worker *worker)
{
    size_t fault_count = 0;
    double previous = -INFINITY;
    for (int32_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)sorted[i];
        double value = values[index];
        entries[i] = (int32_t)(index | (uint32_t)(value > previous) << 31);
        faults[fault_count] = (keyed)i;
        fault_count += previous > value;
        previous = value;
    }
    for (int32_t end = 0; fault_count > 0; fault_count--) {
        int32_t begin = (int32_t)*faults++;
        if (begin < end)
            continue;
        keyed key = sorted[begin] >> 32;
        for (end = begin + 1; end < count && sorted[end] >> 32 == key;)
            end++;
        while (begin > 0 && sorted[begin - 1] >> 32 == key)
            begin--;
        if (end - begin > 2) {
            sort_run(values, sorted + begin, end - begin, entries + begin, !by_bits, *worker);
            continue;
        }
        entries[begin] = (int32_t)(uint32_t)sorted[begin + 1] | DTI_AFTER_GAP;
        entries[begin + 1] = (int32_t)(uint32_t)sorted[begin] | DTI_AFTER_GAP;
    }
}

static void sort_values(const double *values, int32_t count, int32_t *entries, bool by_bits,
                        dti_worker scope)
{
    if (count <= INSERTION_LIMIT) {
        sort_few(values, count, entries);
        return;
    }
    keying keys = plan_keys(values, count, by_bits);
    if (keys.least > keys.most) {
        append_missing(values, count, entries, 0);
        return;
    }
    keyed *first = DTI_SCRATCH(&scope, keyed, count);
    keyed *second = DTI_SCRATCH(&scope, keyed, count);
    uint32_t *starts = DTI_SCRATCH(&scope, uint32_t, 1 << keys.digit_bits);
    if (dti_stopped(&scope))
        return;
    int32_t lowest = 0;

    int32_t higher = keys.scale == 0
                         ? make_keys(true, keys, values, count, first, entries, &lowest)
                         : make_keys(false, keys, values, count, first, entries, &lowest);
    for (int32_t digit = 0; digit < keys.digits; digit++) {
        keyed *sorted = second;
        sort_digit(sorted, first, higher, 32 + digit * keys.digit_bits, keys.digit_bits, starts);
        second = first;
        first = sorted;
    }
    settle(values, first, higher, entries + lowest, second, by_bits, &scope);
    append_missing(values, count, entries, lowest + higher);
}

// NOLINTEND(misc-no-recursion)

void dti_sort_entries(const double *values, int32_t count, int32_t *entries,
                      const dti_worker *worker)
{
    sort_values(values, count, entries, false, *worker);
}

int32_t dti_order_values(const double *values, int32_t count, int32_t *order,
                         const dti_worker *worker)
{
    dti_sort_entries(values, count, order, worker);
    if (dti_stopped(worker))
        return 0;
    int32_t present = 0;
    for (int32_t i = 0; i < count; i++) {
        present += !(order[i] & DTI_NO_VALUE);
        order[i] &= DTI_POSITION;
    }
    return present;
}
