/* Raw Mode 2 Form 1 sectors and their checksums. */
#ifndef CEL_PSX_SECTOR_H
#define CEL_PSX_SECTOR_H

#include <celkit/psx.h>

enum {
    CEL_SECTOR_SYNC_BYTES = 12,
    CEL_SECTOR_MODE_AT = 15,
    CEL_SECTOR_SUBMODE_AT = 18,
    CEL_SECTOR_DATA_AT = 24,
    CEL_SUBMODE_DATA = 0x08,
    CEL_SUBMODE_FORM_2 = 0x20,
};

extern const uint8_t cel_sector_sync[CEL_SECTOR_SYNC_BYTES];

/* Stores the EDC and ECC that the subheader and data call for. */
void cel_sector_seal(uint8_t sector[CEL_RAW_SECTOR_BYTES]);

/* The length that the ISO 9660 volume claims, or 0 without one. */
uint32_t cel_disc_volume_sectors(const cel_disc *disc);

/* Fails when the image has fewer sectors. */
cel_status cel_disc_require(const cel_disc *disc, uint64_t sector_count, cel_error *error);

/* Fails at the first of the sectors whose EDC or ECC is stale. They must be on the disc. */
cel_status cel_disc_verify(const cel_disc *disc, uint32_t sector, uint32_t count, cel_error *error);

#endif
