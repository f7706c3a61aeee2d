#include "help.h"

enum {
    OPTION_COLUMN = 26,
    LINE_WIDTH = 80,
};

/* Fills lines from `indent` on. A blank or indented line of `text` stays as it is. */
static void print_filled(FILE *stream, int indent, const char *text) {
    for (int column = indent; *text;) {
        int length = (int)strcspn(text, *text == ' ' ? "\n" : " \n");
        bool kept = length == 0 || *text == ' ';
        if (column > indent && (kept || column + 1 + length > LINE_WIDTH))
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length + (text[length] != '\0');
        if (kept)
            column = LINE_WIDTH;
    }
    fputc('\n', stream);
}

static void print_lines(FILE *stream, const char *first_lead, const char *lead, const char *text) {
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        fprintf(stream, "%s%.*s\n", line == text ? first_lead : lead, (int)length, line);
        line += length + (line[length] == '\n');
    }
}

void cli_print_overview(FILE *stream, const cli_command *const *commands) {
    fputs("celkit gets graphics out of Nintendo DS games and Final Fantasy IX, and edits back "
          "in.\n\nusage: celkit COMMAND [ARGUMENTS]\n"
          "       celkit FILE...    extracts each into a folder beside it\n\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-12s%s\n", (*commands)->name, (*commands)->summary);
    fputs("\nexample:\n  celkit extract game.nds -o game\n  celkit build game -o edited.nds\n\n"
          "'celkit COMMAND --help' describes a command.\n",
          stream);
}

void cli_print_usage(FILE *stream, const cli_command *command) {
    char first_lead[64], lead[64];
    snprintf(first_lead, sizeof first_lead, "usage: celkit %s ", command->name);
    snprintf(lead, sizeof lead, "       celkit %s ", command->name);
    print_lines(stream, first_lead, lead, command->usage);
}

static void print_option(FILE *stream, const cli_option *option) {
    int width =
        option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "      ");
    width += fprintf(stream, "--%s %s", option->name, option->value ? option->value : "");
    if (width + 2 > OPTION_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s", OPTION_COLUMN - width, "");
    print_filled(stream, OPTION_COLUMN, option->help);
}

void cli_print_help(FILE *stream, const cli_command *command) {
    fprintf(stream, "celkit %s: %s\n\n", command->name, command->summary);
    cli_print_usage(stream, command);
    if (command->details) {
        fputc('\n', stream);
        print_filled(stream, 0, command->details);
    }
    for (int i = 0; i < CLI_MOST_OPTIONS && command->options[i].name; i++) {
        if (i == 0)
            fputs("\noptions:\n", stream);
        print_option(stream, &command->options[i]);
    }
    fputs("\nexample:\n", stream);
    print_lines(stream, "  ", "  ", command->example);
}
