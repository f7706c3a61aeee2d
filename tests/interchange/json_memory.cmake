# Every program that makes allocations fail links this.
add_library(json_memory OBJECT interchange/json_memory.c)
target_link_libraries(json_memory PUBLIC test_support)
target_link_libraries(project.faults PRIVATE json_memory)
target_sources(fuzz_replay INTERFACE $<TARGET_OBJECTS:json_memory>)
