/* Flags to dt_params. The library checks every value. */
#include "parameters.h"

#include "base/message.h"
#include "base/text.h"
#include "csv/number.h"

#include <stdlib.h>
#include <string.h>

const struct flag_group constraint_flags = {
    "Constraints",
    (const struct flag[]){
        {"monotonic", "LIST",
         "As in income=+1,debt=-1: the prediction, or the probability of the second class, never "
         "falls (+1) or never rises (-1) as the feature rises.",
         0},
        {"class-weight", "LIST", "A weight for each class, as in Yes=2,No=1; or balanced.", 0},
        {0},
    }};

static bool set_pair(dt_params *params, const char *flag, const char *name, double value)
{
    dt_error err;
    dt_status status;
    if (strcmp(flag, "monotonic") != 0)
        status = dt_params_set_class_weight(params, name, value, &err);
    else if (value == 1 || value == -1 || value == 0)
        status = dt_params_set_monotonic(params, name, (int32_t)value, &err);
    else
        return fail_usage("--monotonic: the direction of " QUOTED " must be +1, -1 or 0", name);
    return status == DT_OK || fail_usage("--%s: %s", flag, err.message);
}

/* NAME=NUMBER, where the name may hold '=' itself, as <=50K does. */
static bool set_item(dt_params *params, const char *flag, char *item)
{
    char *equals = strrchr(item, '=');
    if (!equals && strcmp(flag, "class-weight") == 0) {
        dt_error err;
        return dt_params_set(params, "class_weight", item, &err) == DT_OK ||
               fail_usage("%s, or weights as in Yes=2,No=1", err.message);
    }
    struct number number;
    if (!equals || !number_read(equals + 1 + strspn(equals + 1, " "), '.', &number))
        return fail_usage("--%s: " QUOTED " is not NAME=NUMBER", flag, item);
    *equals = '\0';
    char *name = text_normalised(item);
    bool ok = set_pair(params, flag, name, number.value);
    free(name);
    return ok;
}

static bool set_list(dt_params *params, const struct arguments *arguments, const char *flag)
{
    struct words items = {0};
    bool ok = argument_list(arguments, flag, &items);
    for (size_t i = 0; ok && i < items.count; i++)
        ok = set_item(params, flag, items.text[i]);
    words_free(&items);
    return ok;
}

bool parameters_from_flags(dt_params **out, const struct arguments *arguments)
{
    dt_error err;
    if (dt_params_new(out, NULL, &err) != DT_OK)
        return fail("%s", err.message);
    const dt_param_info *info;
    for (int32_t i = 0; (info = dt_param_at(i)); i++) {
        char *flag = flag_name_of(info->name);
        const char *value = strcmp(flag, "class-weight") != 0 ? argument(arguments, flag) : NULL;
        free(flag);
        if (value && dt_params_set(*out, info->name, value, &err) != DT_OK)
            return fail_usage("%s", err.message);
    }
    return set_list(*out, arguments, "class-weight") && set_list(*out, arguments, "monotonic");
}
