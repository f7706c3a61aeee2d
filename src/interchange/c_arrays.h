/* Files as C source, for programs that have no file system. */
#ifndef CEL_INTERCHANGE_C_ARRAYS_H
#define CEL_INTERCHANGE_C_ARRAYS_H

#include "base/writer.h"

/* Appends a word-aligned array called STEM_SUFFIX, with `stem` made into an identifier. */
void cel_put_c_array(cel_writer *text, const char *stem, const char *suffix, cel_bytes content);

#endif
