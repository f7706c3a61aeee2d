/* A Final Fantasy IX disc or FF9.IMG, as a container of battle scenes named by their file ids. */
#ifndef CEL_SOURCE_CONTAINER_FF9_H
#define CEL_SOURCE_CONTAINER_FF9_H

#include "source/container.h"

extern const cel_container cel_container_ff9;

/* One of the PlayStation's kinds, or CEL_KIND_UNKNOWN. */
cel_kind cel_recognize_ff9(cel_bytes content);

#endif
