# Builds the dependencies as static libraries, from Debian's unpacked source packages in SOURCES.
cmake_minimum_required(VERSION 4.4)
project(celkit_dependencies C)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w -fPIC -ffunction-sections -fdata-sections")

# library(NAME SOURCE_PACKAGE HEADERS SOURCE_PATTERNS...)
function(library name package headers)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/${package}/)
  list(TRANSFORM headers PREPEND ${SOURCES}/${package}/)
  file(GLOB sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/pngtest\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${SOURCES}/${package} ${PROJECT_BINARY_DIR})
  install(TARGETS ${name})
  install(FILES ${headers} TYPE INCLUDE)
endfunction()

library(z zlib "zlib.h;zconf.h" adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
library(deflate libdeflate libdeflate.h lib/*.c lib/*/*.c)
library(xxhash xxhash xxhash.h xxhash.c)
library(gif giflib gif_lib.h ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)

library(png16 libpng1.6 "png.h;pngconf.h" png*.c arm/*.c)
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt pnglibconf.h COPYONLY)
target_link_libraries(png16 PRIVATE z)

library(jansson jansson src/jansson.h src/*.c)
set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in jansson_config.h)
file(CONFIGURE OUTPUT jansson_private_config.h CONTENT "")
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS
                           HAVE_GETPID HAVE_GETTIMEOFDAY HAVE_SYS_TIME_H)
install(FILES ${PROJECT_BINARY_DIR}/pnglibconf.h ${PROJECT_BINARY_DIR}/jansson_config.h TYPE INCLUDE)

library(cmocka cmocka include/cmocka.h src/cmocka.c)
target_include_directories(cmocka PRIVATE ${SOURCES}/cmocka/include)
target_compile_definitions(cmocka PRIVATE _GNU_SOURCE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_STRINGS_H
                           HAVE_MALLOC_H)
