/* The greatest few of many positive values, in falling order. A tie goes to the first offered. */
#ifndef CLI_REPORT_RANKING_H
#define CLI_REPORT_RANKING_H

#include <stddef.h>
#include <stdint.h>

enum { MOST_RANKED = 30 };

/* Starts as all zeros. */
struct ranking {
    size_t count, offered; /* those kept, and all that were positive */
    struct {
        int32_t item;
        double value;
    } top[MOST_RANKED + 1];
};

static inline void ranking_offer(struct ranking *ranking, int32_t item, double value)
{
    if (!(value > 0))
        return;
    size_t place = ranking->count;
    for (; place > 0 && ranking->top[place - 1].value < value; place--)
        ranking->top[place] = ranking->top[place - 1];
    ranking->top[place].item = item;
    ranking->top[place].value = value;
    ranking->count += ranking->count < MOST_RANKED;
    ranking->offered++;
}

#endif
