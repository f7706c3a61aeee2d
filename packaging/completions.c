/* Shell completions: commands, their options, and an option's choices. All else is a file name. */
#include "describe.h"

#include <stdio.h>

static bool has_choices(const cli_option *option) {
    return option->value && strchr(option->value, '|');
}

static void put_choices(const cli_option *option) {
    describe_escaped(option->value, "|", (const char *const[]){" "});
}

void describe_bash(void) {
    fputs("_celkit() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
          "    if ((COMP_CWORD == 1)); then\n        words='--help --version",
          stdout);
    EACH_COMMAND (command)
        printf(" %s", command->name);
    puts("'\n    else\n        case ${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD-1]},$word in");
    EACH_COMMAND (command) {
        EACH_OPTION (option, command) {
            if (!has_choices(option))
                continue;
            printf("        %s,--%s,*) words='", command->name, option->name);
            put_choices(option);
            puts("' ;;");
        }
        printf("        %s,*,-*) words='--help", command->name);
        EACH_OPTION (option, command)
            printf(" --%s", option->name);
        puts("' ;;");
    }
    puts("        esac\n    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
         "\"$word\")\n}\n"
         "complete -o default -F _celkit celkit");
}

static void put_zsh_text(const char *text) {
    describe_escaped(text, "'[]:", (const char *const[]){"'\\''", "\\[", "\\]", "\\:"});
}

void describe_zsh(void) {
    fputs("#compdef celkit\nif ((CURRENT == 2)); then\n    _values command", stdout);
    EACH_COMMAND (command) {
        printf(" \\\n        '%s[", command->name);
        put_zsh_text(command->summary);
        fputs("]'", stdout);
    }
    puts("\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    EACH_COMMAND (command) {
        printf("%s) _arguments '*:file:_files'", command->name);
        EACH_OPTION (option, command) {
            printf(" \\\n    '--%s[", option->name);
            put_zsh_text(option->help);
            fputs(has_choices(option) ? "]:value:("
                  : option->value     ? "]:value:_files"
                                      : "]",
                  stdout);
            if (has_choices(option))
                put_choices(option);
            fputs(has_choices(option) ? ")'" : "'", stdout);
        }
        puts(" ;;");
    }
    puts("esac");
}

static void put_fish_description(const char *text) {
    fputs(" -d '", stdout);
    describe_escaped(text, "'\\", (const char *const[]){"\\'", "\\\\"});
    puts("'");
}

void describe_fish(void) {
    EACH_COMMAND (command) {
        printf("complete -c celkit -f -n __fish_use_subcommand -a %s", command->name);
        put_fish_description(command->summary);
        EACH_OPTION (option, command) {
            printf("complete -c celkit -n '__fish_seen_subcommand_from %s' -l %s%s", command->name,
                   option->name, option->value ? " -r" : "");
            if (option->letter)
                printf(" -s %c", option->letter);
            if (has_choices(option)) {
                fputs(" -f -a '", stdout);
                put_choices(option);
                putchar('\'');
            }
            put_fish_description(option->help);
        }
    }
}
