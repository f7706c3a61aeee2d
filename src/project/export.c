#include "project/export.h"

#include <stdio.h>
#include <stdlib.h>

bool cel_export_is_editable(const char *name) {
    return strncmp(name, "preview", strlen("preview")) != 0;
}

bool cel_cell_number(const char *name, size_t *cell) {
    *cell = strtoul(name + strcspn(name, "0123456789"), NULL, 10);
    char spelled[32];
    snprintf(spelled, sizeof spelled, CEL_CELL_NAME, *cell);
    return strcmp(name, spelled) == 0;
}
