# Sets dependency_includes and dependency_libraries.
find_package(Threads REQUIRED)

function(celkit_dependency header library package)
  if(CELKIT_STATIC_PROGRAM)
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  endif()
  find_path(CELKIT_${library}_INCLUDE ${header})
  find_library(CELKIT_${library}_LIBRARY ${library})
  if(NOT CELKIT_${library}_INCLUDE OR NOT CELKIT_${library}_LIBRARY)
    message(FATAL_ERROR "lib${library} was not found. Debian has it in ${package}. "
                        "Without static libraries, pass -DCELKIT_STATIC_PROGRAM=OFF.")
  endif()
  set(dependency_includes ${dependency_includes} ${CELKIT_${library}_INCLUDE} PARENT_SCOPE)
  set(dependency_libraries ${dependency_libraries} ${CELKIT_${library}_LIBRARY} PARENT_SCOPE)
endfunction()

celkit_dependency(png.h png16 libpng-dev)
celkit_dependency(zlib.h z zlib1g-dev)
celkit_dependency(libdeflate.h deflate libdeflate-dev)
celkit_dependency(gif_lib.h gif libgif-dev)
celkit_dependency(jansson.h jansson libjansson-dev)
celkit_dependency(xxhash.h xxhash libxxhash-dev)
list(APPEND dependency_libraries Threads::Threads m)
