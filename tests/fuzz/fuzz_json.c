/* The JSON loader: any bytes are either refused or a sound tree. */
#include "fuzz/model.h"

#include <string.h>

/* Most changes of bytes only break the syntax, so half of the mutations replace one whole value. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const char *const values[] = {"0",          "-0",
                                         "1",          "-1",
                                         "2",          "3",
                                         "0.5",        "5e-324",
                                         "1e-300",     "1e100",
                                         "1e240",      "-1e240",
                                         "1.7e308",    "-1.7e308",
                                         "null",       "true",
                                         "[]",         "{}",
                                         "\"\"",       "65536",
                                         "2147483647", "\"*/'\\\"\\n\""};
    if (seed % 2 || size == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    const char *value = values[seed / 2 % COUNT(values)];
    size_t start = seed / 64 % size, length = strlen(value);
    while (start < size && !strchr(":[,", data[start++]))
        continue;
    size_t end = start;
    while (end < size && !strchr(":,[]{}", data[end]))
        end++;
    if (size - (end - start) + length > max_size)
        return size;
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)value[i];
    return size - (end - start) + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    dt_tree *tree;
    if (accepted(dt_tree_load_memory(&tree, data, size, NULL, &err)))
        check_model(tree);
    else
        require(!tree);
    dt_tree_free(tree);
    return 0;
}
