/* Palette memory, shared by content. */
#ifndef CEL_RUNTIME_PALETTES_H
#define CEL_RUNTIME_PALETTES_H

#include "runtime/runtime.h"

/*
 * Gives each of the art's rows a bank with its colours from `palette`, or with those of slot
 * `forced` unless that is negative, in place of those in `held`.
 */
cel_status cel_palettes_bind(cel_runtime *runtime, cel_palette_memory *palettes, cel_banks *held,
                             uint32_t rows, const cel_nclr *palette, int forced);
void cel_palettes_release(cel_palette_memory *palettes, cel_banks *held);

/* What takes each row's number to its bank's, modulo 16, or CEL_SCATTERED. */
uint8_t cel_banks_shift(const cel_banks *held);

/* Hands the banks that changed, and are in use, to the handler. */
void cel_palettes_commit(cel_palette_memory *palettes);

/* Bytes to send, and bytes sent. */
uint32_t cel_palettes_cost(const cel_palette_memory *palettes);
uint32_t cel_palettes_send(cel_palette_memory *palettes, const cel_port *port,
                           cel_engine_id engine);

#endif
