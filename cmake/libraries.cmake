# One set of objects gives three libraries: celkit::static and celkit::shared, which export only the
# public API, and celkit_internal for the project's own programs.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/os/${other_system}/")
add_library(celkit_objects OBJECT ${library_sources})
set_target_properties(celkit_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(celkit_objects PRIVATE include src ${dependency_includes})
target_compile_options(celkit_objects PRIVATE ${warnings} --embed-dir=${PROJECT_BINARY_DIR}/generated
                       $<$<NOT:$<PLATFORM_ID:Windows>>:-fno-semantic-interposition>)
if(CELKIT_COVERAGE)
  target_compile_options(celkit_objects PRIVATE -fprofile-instr-generate -fcoverage-mapping)
endif()

add_library(celkit_internal STATIC $<TARGET_OBJECTS:celkit_objects>)
target_include_directories(celkit_internal PUBLIC include src ${dependency_includes})
target_link_libraries(celkit_internal PUBLIC ${program_libraries})

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  # An archive exports whatever its objects share, so they are joined and the rest is made local.
  add_custom_command(OUTPUT celkit.o DEPENDS celkit_objects $<TARGET_OBJECTS:celkit_objects>
                     COMMAND ${CMAKE_LINKER} -r --unique -o celkit.o $<TARGET_OBJECTS:celkit_objects>
                     COMMAND ${CMAKE_OBJCOPY} --localize-hidden celkit.o
                     COMMAND_EXPAND_LISTS)
  add_library(celkit_static STATIC ${PROJECT_BINARY_DIR}/celkit.o)
else()
  add_library(celkit_static STATIC $<TARGET_OBJECTS:celkit_objects>)
endif()
target_link_libraries(celkit_static INTERFACE "$<BUILD_INTERFACE:${dependency_libraries}>"
                                              "$<INSTALL_INTERFACE:${dependency_names}>")
set(public_libraries celkit_static)

# Windows hides no symbols, so a DLL would export them all.
if(NOT WIN32)
  add_library(celkit_shared SHARED $<TARGET_OBJECTS:celkit_objects>)
  target_link_libraries(celkit_shared PRIVATE ${dependency_libraries})
  set_target_properties(celkit_shared PROPERTIES VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  list(APPEND public_libraries celkit_shared)
endif()

foreach(library ${public_libraries})
  string(REPLACE celkit_ "" kind ${library})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME celkit EXPORT_NAME ${kind}
                                              LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  add_library(celkit::${kind} ALIAS ${library})
endforeach()

# celkit::celkit is the shared library, where there is one.
list(GET public_libraries -1 usual_library)
add_library(celkit_usual INTERFACE)
target_link_libraries(celkit_usual INTERFACE ${usual_library})
set_target_properties(celkit_usual PROPERTIES EXPORT_NAME celkit)
add_library(celkit::celkit ALIAS celkit_usual)
