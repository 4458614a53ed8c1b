/* What eval shows: the scores, the classes, the confusion matrix and the groups. */
#ifndef CLI_VIEWS_EVALUATION_H
#define CLI_VIEWS_EVALUATION_H

#include "metrics/outcomes.h"

void evaluation_print(const struct outcomes *outcomes);
void evaluation_write_json(const struct outcomes *outcomes);

#endif
