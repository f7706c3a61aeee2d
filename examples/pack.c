/* example_pack ARM9.bin OUT.nds: wraps a program in a ROM, beside an ARM7 that only idles. */
#include <celkit/file.h>
#include <celkit/rom.h>

#include <stdio.h>

int main(int argc, char **argv) {
    static const uint8_t branch_to_self[] = {0xFE, 0xFF, 0xFF, 0xEA};
    if (argc != 3) {
        fprintf(stderr, "usage: %s ARM9.bin OUT.nds\n", argv[0]);
        return 2;
    }
    cel_rom rom = {.title = "CELKIT", .game_code = "####", .arm7 = {branch_to_self, 4}};
    cel_arena arena = {};
    cel_error error;
    cel_bytes image;
    char text[CEL_ERROR_TEXT_SIZE];
    bool failed = cel_file_read(argv[1], &arena, &rom.arm9, &error) ||
                  cel_rom_write(&rom, &arena, &image, &error) ||
                  cel_file_write(argv[2], image, &error);
    if (failed)
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
    cel_arena_free(&arena);
    return failed;
}
