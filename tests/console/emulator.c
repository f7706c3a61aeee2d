#include "emulator.h"

#include "os/folder.h"

#include <dlfcn.h>
#include <unistd.h>

/* The little of the libretro interface that is needed. */
enum {
    SET_PIXEL_FORMAT = 10,
    GET_VARIABLE = 15,
    WIDTH = 256,
    HEIGHT = 384,
};

typedef struct game_info {
    const char *path;
    const void *data;
    size_t size;
    const char *meta;
} game_info;

static void *core;
static uint16_t pixels[WIDTH * HEIGHT];

static bool environment(unsigned command, void *data) {
    /* These make the timers count cache misses and wait states. */
    static const char *const settings[][2] = {{"desmume_cpu_mode", "interpreter"},
                                              {"desmume_advanced_timing", "enable"}};
    const char **variable = data;
    for (size_t i = 0; command == GET_VARIABLE && i < CEL_COUNT_OF(settings); i++) {
        if (strcmp(variable[0], settings[i][0]) == 0) {
            variable[1] = settings[i][1];
            return true;
        }
    }
    return command == SET_PIXEL_FORMAT;
}

static void take_video(const void *data, unsigned width, unsigned height, size_t pitch) {
    assert_true(data && width == WIDTH && height == HEIGHT);
    for (size_t i = 0; i < CEL_COUNT_OF(pixels); i++) {
        unsigned rgb565 = cel_load16((const uint8_t *)data + i / WIDTH * pitch + i % WIDTH * 2);
        pixels[i] = (uint16_t)(rgb565 >> 11 | (rgb565 >> 6 & 31) << 5 | (rgb565 & 31) << 10);
    }
}

/* Serves for the sound and the keys alike. */
static size_t nothing(void) {
    return 0;
}

static void *entry(const char *name) {
    void *function = dlsym(core, name);
    assert_non_null(function);
    return function;
}

void emulator_start(void) {
    /* The core leaves a save file in the folder above the current one. */
    const char *folder = test_temp_path("saves/run");
    assert_ok(cel_folder_make(folder, &test_error));
    assert_int_equal(chdir(folder), 0);
    core = dlopen(DESMUME, RTLD_NOW);
    assert_non_null(core);
    const struct {
        const char *name;
        void *callback;
    } callbacks[] = {
        {"retro_set_environment", environment}, {"retro_set_video_refresh", take_video},
        {"retro_set_audio_sample", nothing},    {"retro_set_audio_sample_batch", nothing},
        {"retro_set_input_poll", nothing},      {"retro_set_input_state", nothing},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(callbacks); i++)
        ((void (*)(void *))entry(callbacks[i].name))(callbacks[i].callback);
    ((void (*)(void))entry("retro_init"))();
    assert_true(((bool (*)(const game_info *))entry("retro_load_game"))(&(game_info){.path = ROM}));
}

const uint16_t *emulator_frame(void) {
    ((void (*)(void))entry("retro_run"))();
    return pixels;
}
