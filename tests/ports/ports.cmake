# What scripts/cross-build --check runs in an emulator: the tests labelled "port".
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()

get_property(port_programs DIRECTORY PROPERTY TESTS)
list(FILTER port_programs INCLUDE REGEX "^(os|sprite|video|draw)\\.[^.]*$")
add_custom_target(port-tests)
add_dependencies(port-tests ${port_programs})
set(port_scripts same)

if(WIN32)
  add_executable(ports.console ports/windows/console.c)
  add_dependencies(port-tests ports.console)
  list(APPEND port_scripts windows)
endif()

set_tests_properties(${port_programs} PROPERTIES LABELS port)
foreach(name ${port_scripts})
  celkit_test(ports.${name}.sh bash ${CMAKE_CURRENT_LIST_DIR}/${name}.sh
              ${CMAKE_CROSSCOMPILING_EMULATOR})
  set_tests_properties(ports.${name}.sh PROPERTIES LABELS port)
endforeach()
