# Tests are found by name:
#   AREA/test_NAME.c    a cmocka program, run as AREA.NAME
#   AREA/test_NAME.sh   a script that drives the program, run as AREA.NAME.sh
#   fuzz/fuzz_NAME.c    a fuzz target, replayed on fuzz/corpus/NAME as fuzz.NAME
#   AREA/*.cmake        anything else that an area needs
set(CELKIT_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Reference data, if present")
find_library(CELKIT_cmocka_LIBRARY cmocka REQUIRED)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(MINGW)
  # cmocka.h assumes Microsoft's printf, which has no %zu; we link MinGW's.
  add_compile_options(-Wno-format)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC celkit_internal ${CELKIT_cmocka_LIBRARY})

function(celkit_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(environment CELKIT=$<TARGET_FILE:celkit> CELKIT_BUILD=${PROJECT_BINARY_DIR}
                  CELKIT_SOURCE=${PROJECT_SOURCE_DIR} CELKIT_DATA=${CELKIT_DATA}
                  CELKIT_SANITIZE=${CELKIT_SANITIZE} CELKIT_CC=${CMAKE_C_COMPILER})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                                          TIMEOUT 900)
endfunction()

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */test_*.sh)
foreach(file ${tests})
  string(REGEX REPLACE "/test_|\\.c$" "." name ${file})
  string(REGEX REPLACE "\\.$" "" name ${name})
  if(file MATCHES "\\.sh$")
    celkit_test(${name} bash ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  else()
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE test_support)
    celkit_test(${name} ${name})
  endif()
endforeach()

file(GLOB extras CONFIGURE_DEPENDS */*.cmake)
foreach(file ${extras})
  include(${file})
endforeach()
