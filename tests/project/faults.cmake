target_link_options(project.faults PRIVATE
                    -Wl,--wrap=write,--wrap=rename,--wrap=mkdir,--wrap=malloc,--wrap=realloc)
