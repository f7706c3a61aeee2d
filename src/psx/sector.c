#include "psx/sector.h"

#include "base/error.h"

enum {
    HEADER_AT = 12,
    HEADER_BYTES = 4,
    SUBHEADER_AT = 16,
    EDC_AT = 0x818,
    P_AT = 0x81C,
    Q_AT = 0x8C8,
    P_RUNS = 86,
    P_LENGTH = 24,
    Q_RUNS = 52,
    Q_LENGTH = 43,
};

const uint8_t cel_sector_sync[] = {0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0};

/*
 * The polynomial is (x^16 + x^15 + x^2 + 1)(x^16 + x^2 + x + 1), and so sparse that a byte's
 * remainder is a few shifts of its running parity.
 */
static uint32_t edc(const uint8_t *bytes, size_t size) {
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        uint32_t quotient = (crc ^ bytes[i]) & 255;
        quotient ^= quotient << 1;
        quotient ^= quotient << 2;
        quotient = (quotient ^ quotient << 4) & 255;
        crc = crc >> 8 ^ quotient << 24 ^ quotient << 23 ^ quotient << 21 ^ quotient << 20 ^
              quotient << 9 ^ quotient << 8 ^ quotient >> 7;
    }
    return crc;
}

/* Doubles in GF(256) with the polynomial 0x11D. */
static uint8_t twice(uint8_t value) {
    return (uint8_t)(value << 1 ^ (value >> 7) * 0x1D);
}

static uint8_t third(uint8_t value) {
    uint8_t product = 0;
    for (unsigned inverse = 0xF4; inverse; inverse >>= 1, value = twice(value))
        product ^= inverse & 1 ? value : 0;
    return product;
}

/* Each row holds the next byte of every run, so that all the runs advance together. */
static inline void store_parity(const uint8_t *rows, size_t runs, size_t length, uint8_t *parity) {
    uint8_t plain[P_RUNS] = {}, weighted[P_RUNS] = {};
    for (size_t k = 0; k < length; k++, rows += runs) {
        for (size_t run = 0; run < runs; run++) {
            plain[run] ^= rows[run];
            weighted[run] = twice(weighted[run] ^ rows[run]);
        }
    }
    for (size_t run = 0; run < runs; run++) {
        parity[run] = third(plain[run] ^ twice(weighted[run]));
        parity[runs + run] = parity[run] ^ plain[run];
    }
}

void cel_sector_seal(uint8_t sector[CEL_RAW_SECTOR_BYTES]) {
    cel_store32(sector + EDC_AT, edc(sector + SUBHEADER_AT, EDC_AT - SUBHEADER_AT));

    /* Mode 2 computes its ECC as if the header were zero. */
    uint8_t *covered = sector + HEADER_AT;
    uint32_t header = cel_load32(covered);
    memset(covered, 0, HEADER_BYTES);
    store_parity(covered, P_RUNS, P_LENGTH, sector + P_AT);
    uint8_t diagonals[Q_LENGTH * Q_RUNS];
    for (size_t run = 0; run < Q_RUNS; run += 2) {
        for (size_t k = 0; k < Q_LENGTH; k++)
            memcpy(diagonals + k * Q_RUNS + run, covered + (43 * run + 88 * k) % sizeof diagonals,
                   2);
    }
    store_parity(diagonals, Q_RUNS, Q_LENGTH, sector + Q_AT);
    cel_store32(covered, header);
}

cel_status cel_disc_verify(const cel_disc *disc, uint32_t sector, uint32_t count,
                           cel_error *error) {
    for (size_t n = sector; disc->raw && n < sector + count; n++) {
        const uint8_t *stored = disc->image.data + n * CEL_RAW_SECTOR_BYTES;
        uint8_t sealed[CEL_RAW_SECTOR_BYTES];
        cel_sector_seal(memcpy(sealed, stored, sizeof sealed));
        if (memcmp(sealed, stored, sizeof sealed) != 0)
            return CEL_CORRUPT(error, n * CEL_RAW_SECTOR_BYTES + EDC_AT,
                               "the EDC or ECC of sector %zu does not match its data; the dump is "
                               "damaged, or a tool changed it and left the checksums stale",
                               n);
    }
    return CEL_OK;
}
