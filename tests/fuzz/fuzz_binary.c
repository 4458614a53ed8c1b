/* The binary loader and the view. The view checks less, so it also meets models that do not load.
 */
#include "core/arithmetic.h"
#include "fuzz/model.h"
#include "view/checksum.h"
#include "view/layout.h"

#include <endian.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void store_word(uint8_t *at, uint64_t value)
{
    value = htole64(value);
    memcpy(at, &value, sizeof value);
}

/* Without a true size and checksum, no mutation would get past the header. */
static void seal(uint8_t *bytes, size_t size)
{
    dti_checksum sum;
    store_word(bytes + DTI_AT_SIZE, size);
    dti_checksum_start(&sum);
    dti_checksum_add(&sum, bytes, size - DTI_WORD);
    store_word(bytes + size - DTI_WORD, dti_checksum_value(&sum));
}

/* Changes of bytes seldom make an extreme number, so some mutations write one over a word. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const double values[] = {0,     -0.0,   1,       0.5,      DBL_TRUE_MIN, 1e-300, 1e100,
                                    1e240, -1e240, DBL_MAX, -DBL_MAX, INFINITY,     NAN};
    if (seed % 3 || size < DTI_WORD)
        return LLVMFuzzerMutate(data, size, max_size);
    store_word(data + seed / 64 % (size / DTI_WORD) * DTI_WORD,
               dti_bits_of(values[seed / 3 % COUNT(values)]));
    return size;
}

static void check_view_alone(const dt_view *view)
{
    static const float values[] = {0, 1, 2, 40, 700, -1e30F, INFINITY, NAN};
    dt_matrix x = {values, COUNT(values), view->feature_count, sizeof *values, 0, DT_F32};
    size_t cells = COUNT(values) * (size_t)(view->class_count ? view->class_count : 1);
    int64_t class_rows = view->class_count ? x.rows : 0;
    double *out = exact_block(cells, sizeof *out);
    int32_t classes[COUNT(values)];
    require_ok(dt_view_predict(view, &x, out, (int64_t)cells, class_rows ? classes : NULL,
                               class_rows, &err));
    for (int64_t row = 0; row < class_rows; row++)
        require(classes[row] >= 0 && classes[row] < view->class_count);
    for (size_t i = 0; i < cells; i++)
        require(isfinite(out[i]));
    free(out);
}

static void check_bytes(const uint8_t *bytes, size_t size)
{
    dt_view view;
    dt_tree *tree;
    bool opens = accepted(dt_view_open(&view, bytes, size, &err));
    if (opens)
        check_view_alone(&view);
    if (accepted(dt_tree_load_binary(&tree, bytes, size, NULL, &err))) {
        require(opens);
        check_predictions(tree, &view);
        check_model(tree);
    } else {
        require(!tree);
    }
    dt_tree_free(tree);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* An odd address, as the bytes may have any alignment. */
    uint8_t *block = exact_block(size + 1, 1), *bytes = memcpy(block + 1, data, size);
    if (size >= DTI_HEADER_SIZE && size % DTI_WORD == 0)
        seal(bytes, size);
    check_bytes(bytes, size);
    free(block);
    return 0;
}
