include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS celkit)
install(TARGETS ${public_libraries} celkit_usual EXPORT celkit
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/celkit TYPE INCLUDE)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/celkit)
install(EXPORT celkit NAMESPACE celkit:: FILE celkitConfig.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(celkitConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/celkitConfigVersion.cmake DESTINATION ${cmake_folder})

# Relative paths let the tarball be unpacked anywhere.
file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN dependency_names " -l" private_libraries)
configure_file(celkit.pc.in celkit.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/celkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(describe describe.c completions.c manual.c)
  target_compile_options(describe PRIVATE ${warnings})
  target_link_libraries(describe PRIVATE celkit_commands)

  function(celkit_describe format file)
    add_custom_command(OUTPUT ${file} COMMAND describe ${format} > ${file} DEPENDS describe)
    add_custom_target(celkit_${format} ALL DEPENDS ${file})
    foreach(folder ${ARGN})
      install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${folder})
    endforeach()
  endfunction()
  celkit_describe(man celkit.1 ${CMAKE_INSTALL_MANDIR}/man1)
  celkit_describe(bash celkit.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  # Debian's zsh looks in the first below /usr, and in the second below /usr/local.
  celkit_describe(zsh _celkit ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
                  ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  celkit_describe(fish celkit.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The celkit authors")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION
    "celkit extracts every sprite, screen and animation of a DS game, and the battle arenas of
Final Fantasy IX, and builds edits back in. The package holds the program and the C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libpng-dev, libdeflate-dev, libgif-dev, libjansson-dev, libxxhash-dev")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
