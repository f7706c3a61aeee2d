# Each scene runs as a ROM in libretro-desmume and on the host model, and the two are compared.
find_file(CELKIT_DESMUME desmume_libretro.so PATH_SUFFIXES libretro
          PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 /usr/lib)
if(CELKIT_SANITIZE)
  return()
elseif(NOT TARGET example-rom OR NOT CELKIT_DESMUME)
  celkit_test(console.missing bash -c
              "echo needs gcc-arm-none-eabi and libretro-desmume && test -z \"$CI\" && exit 77")
  return()
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples)
function(console_test name rom_target rom)
  add_executable(console.${name} console/emulator.c ${ARGN})
  target_link_libraries(console.${name} PRIVATE test_support ${CMAKE_DL_LIBS})
  target_compile_definitions(console.${name} PRIVATE DESMUME="${CELKIT_DESMUME}" ROM="${rom}"
                             DEMO="${PROJECT_BINARY_DIR}/demo/demo.nds")
  target_include_directories(console.${name} PRIVATE ${examples})
  add_dependencies(console.${name} ${rom_target})
  celkit_test(console.${name} console.${name})
endfunction()

celkit_arm9_rom(churn-rom churn.nds ${CMAKE_CURRENT_LIST_DIR}/churn.c)
celkit_arm9_rom(swarm-rom swarm.nds ${CMAKE_CURRENT_LIST_DIR}/swarm.c)
console_test(example example-rom ${PROJECT_BINARY_DIR}/examples/meadow.nds
             console/frames.c ${examples}/meadow.c ${examples}/files.c)
console_test(churn churn-rom ${CMAKE_CURRENT_BINARY_DIR}/churn.nds console/frames.c console/churn.c)
console_test(cycles swarm-rom ${CMAKE_CURRENT_BINARY_DIR}/swarm.nds console/cycles.c)
celkit_test(console.size bash ${CMAKE_CURRENT_LIST_DIR}/size.sh)
