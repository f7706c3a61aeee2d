# Builds the arena and writes it as the disc image arena.bin, with arena.cue, in the demo's folder.
add_library(demo_arena STATIC EXCLUDE_FROM_ALL disc.c model.c paint.c)
target_compile_options(demo_arena PRIVATE ${warnings})
target_include_directories(demo_arena PUBLIC ..)
target_link_libraries(demo_arena PUBLIC celkit_internal)

add_executable(demo_press EXCLUDE_FROM_ALL press.c)
target_compile_options(demo_press PRIVATE ${warnings})
target_link_libraries(demo_press PRIVATE demo_arena)

set(disc ${PROJECT_BINARY_DIR}/demo/arena)
add_custom_command(OUTPUT ${disc}.bin ${disc}.cue DEPENDS demo_press
                   COMMAND demo_press ${disc}.bin ${disc}.cue)
add_custom_target(demo-disc ${by_default} DEPENDS ${disc}.bin)
