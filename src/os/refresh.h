#ifndef CEL_OS_REFRESH_H
#define CEL_OS_REFRESH_H

#include "base/arena.h"

/*
 * If the file holds exactly `content`, marks it as just written and returns true. That costs a
 * fraction of replacing it.
 */
bool cel_file_refresh(const char *path, cel_bytes content);

#endif
