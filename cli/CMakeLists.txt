file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/(posix|windows)/")
file(GLOB command_files CONFIGURE_DEPENDS commands/*.c)
set(command_list "")
foreach(file ${command_files})
  get_filename_component(name ${file} NAME_WE)
  string(APPEND command_list "COMMAND(${name})\n")
endforeach()
file(CONFIGURE OUTPUT commands.inc CONTENT "${command_list}")

# The manual and the completions are made from the same command tables.
add_library(celkit_commands STATIC ${sources})
target_include_directories(celkit_commands PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(celkit_commands PRIVATE ${warnings})
target_link_libraries(celkit_commands PUBLIC celkit_internal)

file(GLOB entry_sources CONFIGURE_DEPENDS posix/*.c windows/*.c)
list(FILTER entry_sources EXCLUDE REGEX "/cli/${other_system}/")
add_executable(celkit ${entry_sources})
set_target_properties(celkit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(celkit PRIVATE ${warnings})
target_link_libraries(celkit PRIVATE celkit_commands)
if(CELKIT_STATIC_PROGRAM)
  target_link_options(celkit PRIVATE -static -Wl,--gc-sections)
  if(LINUX)
    # libgcc would index every unwind table at each start, which is a tenth of a small job.
    # With the linker's own index it has no need to.
    target_link_options(celkit PRIVATE LINKER:--eh-frame-hdr
                        LINKER:--defsym=__register_frame_info=0,--defsym=__deregister_frame_info=0)
  endif()
endif()
