#include "project/export.h"

#include <stdio.h>
#include <stdlib.h>

bool cel_export_is_editable(const char *name) {
    return strncmp(name, "preview", strlen("preview")) != 0;
}

bool cel_cell_number(const char *name, size_t *cell) {
    size_t digits_at = strcspn(CEL_CELL_NAME, "%");
    *cell = 0;
    if (strncmp(name, CEL_CELL_NAME, digits_at) != 0)
        return false;
    *cell = strtoul(name + digits_at, NULL, 10);
    char spelled[32];
    snprintf(spelled, sizeof spelled, CEL_CELL_NAME, *cell);
    return strcmp(name, spelled) == 0;
}
