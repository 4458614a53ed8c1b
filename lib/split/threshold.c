#include "split/threshold.h"

#include "core/arithmetic.h"
#include "core/number.h"
#include "dtree.h"

#include <math.h>
#include <stdio.h>

#define LAST_EXACT_POWER 22

static const double powers_of_ten[LAST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Half the gap between numbers of that type at this value. */
static double rounding_error(double value, int32_t dtype)
{
    int32_t exponent = dti_exponent(fabs(value));
    return dti_power_of_two(dtype == DT_F32 ? DTI_MAX(exponent, -126) - 24 : exponent - 53);
}

static double times_power_of_ten(double value, int32_t power)
{
    for (; power > LAST_EXACT_POWER; power -= LAST_EXACT_POWER)
        value *= powers_of_ten[LAST_EXACT_POWER];
    for (; power < -LAST_EXACT_POWER; power += LAST_EXACT_POWER)
        value /= powers_of_ten[LAST_EXACT_POWER];
    return power >= 0 ? value * powers_of_ten[power] : value / powers_of_ten[-power];
}

/* The double nearest to the multiple of 10^power that is nearest to the value. */
static double round_to_power(double value, int32_t power)
{
    double digits = rint(times_power_of_ten(value, -power));
    if (!(fabs(digits) < 0x1p53))
        return value;
    if (power >= -LAST_EXACT_POWER && power <= LAST_EXACT_POWER)
        return times_power_of_ten(digits, power); /* one operation on exact numbers */
    char text[DTI_NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%llde%d", (long long)digits, (int)power);
    return dti_parse_number(text, &digits) ? digits : value;
}

double dti_threshold_between(double low, double high, int32_t dtype)
{
    double middle = low / 2 + high / 2;
    if (!(middle >= low && middle < high))
        return low + 0.0;
    double error = (rounding_error(low, dtype) + rounding_error(high, dtype)) / 2 +
                   2 * rounding_error(middle, DT_F64);
    error = DTI_MIN(error, high / 4 - low / 4);

    /* At the first power at most one multiple is in reach, and any shorter decimal is that one. */
    int32_t coarse = (int32_t)ceil((dti_exponent(error) + 2) * 0.30103);
    for (int32_t power = coarse; power > coarse - 3; power--) {
        double tidy = round_to_power(middle, power);
        if (fabs(tidy - middle) <= error && tidy >= low && tidy < high)
            return tidy + 0.0; /* never -0.0 */
    }
    return middle;
}
