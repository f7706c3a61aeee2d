/* The files of a snapshot folder. */
#ifndef CEL_VIDEO_SNAPSHOT_H
#define CEL_VIDEO_SNAPSHOT_H

#include <celkit/engine.h>

typedef struct cel_snapshot_file {
    const char *name;
    size_t offset, size; /* its place in a cel_engine */
    bool optional;
} cel_snapshot_file;

enum {
    CEL_SNAPSHOT_FILES = 7
};

extern const cel_snapshot_file cel_snapshot_files[CEL_SNAPSHOT_FILES];

#endif
