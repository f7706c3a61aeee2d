# The demo's arena and its disc writer serve as fixtures.
target_link_libraries(test_support PUBLIC demo_arena)
