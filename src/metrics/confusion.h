/* The confusion matrix: a row for each true class, and a column for each predicted one. Labels that
 * the model does not know are left out. Both do nothing for regression, and give only a notice for
 * a matrix too large to use. */
#ifndef CLI_METRICS_CONFUSION_H
#define CLI_METRICS_CONFUSION_H

#include "outcomes.h"
#include "output/json.h"

void confusion_print(const struct outcomes *outcomes);
void confusion_write_json(const struct outcomes *outcomes, struct json *json);

#endif
