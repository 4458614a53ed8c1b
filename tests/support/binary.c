#include "support/binary.h"

#include "support/check.h"
#include "view/checksum.h"

#include <stdlib.h>
#include <string.h>

blob copy_blob(blob model, size_t size)
{
    blob copy = {calloc(size > 0 ? size : 1, 1), size};
    assert_non_null(copy.bytes);
    if (model.bytes)
        memcpy(copy.bytes, model.bytes, size < model.size ? size : model.size);
    return copy;
}

static int32_t append(void *context, const void *bytes, size_t size)
{
    blob *model = context;
    blob longer = copy_blob(*model, model->size + size);
    memcpy(longer.bytes + model->size, bytes, size);
    free(model->bytes);
    *model = longer;
    return 0;
}

blob tree_as_binary(const dt_tree *tree)
{
    blob model = {0};
    assert_ok(dt_tree_write(tree, DT_FORMAT_BINARY, NULL, append, &model, &err));
    assert_non_null(model.bytes);
    return model;
}

void poke(blob model, size_t offset, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        model.bytes[offset + i] = (uint8_t)(value >> 8 * i);
}

void repair_checksum(blob model)
{
    dti_checksum sum;
    dti_checksum_start(&sum);
    dti_checksum_add(&sum, model.bytes, model.size - DTI_WORD);
    poke(model, model.size - DTI_WORD, dti_checksum_value(&sum), DTI_WORD);
}

size_t section_offset(blob model, enum dti_section section)
{
    dti_layout layout;
    assert_ok(dti_open_layout(&layout, model.bytes, model.size, &err));
    assert_non_null(layout.sections[section].start);
    return (size_t)(layout.sections[section].start - model.bytes);
}
