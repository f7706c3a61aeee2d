target_link_options(project.faults PRIVATE
                    -Wl,--wrap=copy_file_range
                    -Wl,--wrap=write,--wrap=rename,--wrap=mkdir,--wrap=malloc,--wrap=realloc)
