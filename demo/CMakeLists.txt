# Packs the pictures in art/ into demo.nds, and leaves the same Nitro files, plain, in files/.
add_executable(demo_pack EXCLUDE_FROM_ALL assets.c cut.c pack.c)
target_compile_options(demo_pack PRIVATE ${warnings})
target_link_libraries(demo_pack PRIVATE celkit_internal)

file(GLOB art CONFIGURE_DEPENDS art/*.png)
add_custom_command(OUTPUT demo.nds DEPENDS demo_pack ${art}
                   COMMAND demo_pack ${CMAKE_CURRENT_SOURCE_DIR}/art ${CMAKE_CURRENT_BINARY_DIR})
if(CELKIT_TESTS)
  set(by_default ALL)
endif()
add_custom_target(demo-rom ${by_default} DEPENDS demo.nds)
add_subdirectory(arena)
