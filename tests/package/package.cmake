add_executable(package.draw_cell package/consumer/draw_cell.c)
target_link_libraries(package.draw_cell PRIVATE celkit::static)

if(NOT CELKIT_SANITIZE)
  # It builds the last commit twice more, so `make test` leaves it to `make test-package`.
  celkit_test(install.sh bash ${CMAKE_CURRENT_LIST_DIR}/install.sh)
endif()
