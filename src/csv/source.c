/* Bytes to blocks of UTF-8. */
#include "source.h"

#include "base/memory.h"
#include "csv/limits.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool source_open(struct source *source, FILE *file, const char *encoding)
{
    *source = (struct source){.file = file, .block = allocate(BLOCK_BYTES + 1, 1)};
    if (!encoding)
        return true;
    source->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)source->converter == -1)
        return false;
    source->raw = allocate(BLOCK_BYTES, 1);
    return true;
}

/* The text before a bad byte is delivered first, so that the problem comes at its own line. */
static size_t convert(struct source *source)
{
    source->raw_size +=
        fread(source->raw + source->raw_size, 1, BLOCK_BYTES - source->raw_size, source->file);
    char *in = source->raw, *out = source->block;
    size_t room = BLOCK_BYTES;
    size_t result = iconv(source->converter, &in, &source->raw_size, &out, &room);
    memmove(source->raw, in, source->raw_size);
    if (result == (size_t)-1 && room == BLOCK_BYTES)
        source->problem = "the text is not valid in the encoding that --encoding names";
    return BLOCK_BYTES - room;
}

bool source_next(struct source *source)
{
    source->size =
        source->raw ? convert(source) : fread(source->block, 1, BLOCK_BYTES, source->file);
    if (ferror(source->file)) {
        source->problem = strerror(errno);
        source->size = 0;
    }
    source->block[source->size] = '\0';
    return source->size > 0;
}

void source_close(struct source *source)
{
    if (source->raw)
        iconv_close(source->converter);
    free(source->raw);
    free(source->block);
}
