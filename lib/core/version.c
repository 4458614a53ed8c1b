#include "dtree.h"

#define QUOTED(number) #number
#define TEXT(macro) QUOTED(macro)

const char *dt_version(void)
{
    return TEXT(DT_VERSION_MAJOR) "." TEXT(DT_VERSION_MINOR) "." TEXT(DT_VERSION_PATCH);
}
