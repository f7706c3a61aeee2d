# The example scene, for the host (example-host) and, with gcc-arm-none-eabi, the DS (example-rom).
set(demo_rom ${PROJECT_BINARY_DIR}/demo/demo.nds)

add_executable(example-host EXCLUDE_FROM_ALL host.c meadow.c files.c)
add_executable(example_pack EXCLUDE_FROM_ALL pack.c)
foreach(program example-host example_pack)
  target_compile_options(${program} PRIVATE ${warnings})
  target_link_libraries(${program} PRIVATE celkit_static)
endforeach()
add_dependencies(example-host demo-rom)

include(arm9/arm9.cmake)
if(CELKIT_ARM9_GCC)
  celkit_arm9_library()
  celkit_arm9_rom(example-rom meadow.nds ${CMAKE_CURRENT_SOURCE_DIR}/meadow.c)
endif()
