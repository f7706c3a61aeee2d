# Cross-compiles with nothing but the bare compiler: no C library and no SDK.
# Debian's is GCC 12, so these sources keep to the part of C23 that it knows.
find_program(CELKIT_ARM9_GCC arm-none-eabi-gcc)
find_program(CELKIT_ARM9_AR arm-none-eabi-ar)
find_program(CELKIT_ARM9_OBJCOPY arm-none-eabi-objcopy)

function(celkit_arm9_compile result folder)
  set(root ${PROJECT_SOURCE_DIR})
  file(MAKE_DIRECTORY ${folder})
  foreach(source ${ARGN})
    file(RELATIVE_PATH name ${root} ${source})
    string(REPLACE "/" "-" name ${name})
    set(object ${folder}/${name}.o)
    # What runs in every frame is built for speed, and the rest for size.
    if(name MATCHES "runtime-(build|commit|motion)|sprite-player|string|swarm")
      set(tuning -marm -O2)
    elseif(name MATCHES "runtime-(posed|bits)|sprite-transform")
      set(tuning -marm -Os)
    else()
      set(tuning -mthumb -Os)
    endif()
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${CELKIT_ARM9_GCC} -mcpu=arm946e-s ${tuning} -std=gnu2x -ffreestanding -fbuiltin
              -ffunction-sections -fdata-sections -Wall -Wextra -Wno-format
              -I${root}/include -I${root}/src -I${root}/examples -I${root}/examples/arm9/include
              -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# examples/libcelkit-arm9.a in the build folder: the runtime, the readers and the decoders.
function(celkit_arm9_library)
  set(src ${PROJECT_SOURCE_DIR}/src)
  file(GLOB sources CONFIGURE_DEPENDS ${src}/runtime/*.c ${src}/sprite/*.c ${src}/nitro/*.c
       ${src}/compress/*_decode.c)
  list(FILTER sources EXCLUDE REGEX "_(write|host)\\.c$")
  celkit_arm9_compile(objects ${CMAKE_CURRENT_BINARY_DIR}/celkit-arm9.dir ${sources}
                      ${src}/compress/unpack.c ${src}/base/arena.c ${src}/base/error.c)
  add_custom_command(OUTPUT libcelkit-arm9.a DEPENDS ${objects} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E rm -f libcelkit-arm9.a
                     COMMAND ${CELKIT_ARM9_AR} rcs libcelkit-arm9.a ${objects})
  add_custom_target(celkit-arm9 DEPENDS libcelkit-arm9.a)
endfunction()

# A ROM that runs the scene in the given sources.
function(celkit_arm9_rom target rom)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(library ${PROJECT_BINARY_DIR}/examples/libcelkit-arm9.a)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.dir)
  celkit_arm9_compile(objects ${folder} ${here}/main.c ${here}/string.c
                      ${PROJECT_SOURCE_DIR}/examples/files.c ${ARGN})
  add_custom_command(OUTPUT ${rom} VERBATIM
    DEPENDS ${objects} ${library} ${here}/start.S ${here}/link.ld example_pack
            ${PROJECT_BINARY_DIR}/demo/demo.nds
    COMMAND ${CELKIT_ARM9_GCC} -mcpu=arm946e-s -nostdlib -T ${here}/link.ld -Wl,--gc-sections
            -Wl,--no-warn-rwx-segments -Wa,-I${PROJECT_BINARY_DIR}/demo ${here}/start.S ${objects}
            ${library} -lgcc -o ${folder}/arm9.elf
    COMMAND ${CELKIT_ARM9_OBJCOPY} -O binary ${folder}/arm9.elf ${folder}/arm9.bin
    COMMAND example_pack ${folder}/arm9.bin ${rom})
  add_custom_target(${target} DEPENDS ${rom})
  add_dependencies(${target} celkit-arm9 demo-rom)
endfunction()
