/* The command reference, as celkit.1 and as docs/commands.md. */
#include "describe.h"
#include "help.h"

static const char general[] =
    "Inputs are recognised by their content, through any compression. PATH#3 is member 3 of an\n"
    "archive, and game.nds#data/menu.narc#3 nests.\n\n"
    "Files that are given without a command are each extracted into a folder beside them.\n\n"
    "The exit status is 0 when the job is done, 1 for bad input or a failed job, and 2 for wrong\n"
    "usage. Results go to standard output and messages to standard error. An output appears whole\n"
    "or not at all, and does not depend on the number of threads.\n";

static void put_roff(const char *text) {
    static const char *const replacements[] = {"\\e", "\\-", "\\(aq", "\n\\&", "|\\:"};
    fputs("\\&", stdout);
    describe_escaped(text, "\\-'\n|", replacements);
    putchar('\n');
}

/* Lines with a lead or an indent stay as they are, and the others are filled. */
static void put_paragraph(const char *lead, const char *text) {
    puts(".PP");
    for (const char *line = text; *line;) {
        int length = (int)strcspn(line, "\n");
        bool kept = *lead || *line == ' ';
        char whole[512];
        snprintf(whole, sizeof whole, "%s%.*s", lead, length, line);
        fputs(kept ? ".nf\n" : "", stdout);
        put_roff(whole);
        fputs(kept ? ".fi\n" : "", stdout);
        line += length + (line[length] == '\n');
    }
}

void describe_man(void) {
    puts(".TH CELKIT 1 \"\" \"celkit " CEL_VERSION "\"\n.nh\n.ad l\n.SH NAME\n"
         "celkit \\- Nintendo DS sprites and Final Fantasy IX battle scenes, out and back in\n"
         ".SH SYNOPSIS\n.B celkit\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
         ".br\n.B celkit\n.IR FILE ...\n.SH DESCRIPTION");
    describe_escaped(general, "-", (const char *const[]){"\\-"});
    puts(".SH COMMANDS");
    EACH_COMMAND (command) {
        printf(".SS %s\n", command->name);
        put_roff(command->summary);
        char lead[64];
        snprintf(lead, sizeof lead, "celkit %s ", command->name);
        put_paragraph(lead, command->usage);
        if (command->details)
            put_paragraph("", command->details);
        EACH_OPTION (option, command) {
            char head[256];
            snprintf(head, sizeof head, "--%s %s", option->name,
                     option->value ? option->value : "");
            fputs(".TP\n", stdout);
            if (option->letter)
                printf("\\-%c, ", option->letter);
            put_roff(head);
            put_roff(option->help);
        }
        puts(".PP\nExample:\n.RS\n.nf");
        put_roff(command->example);
        puts(".fi\n.RE");
    }
}

void describe_markdown(void) {
    printf("# Commands\n\n%s\n`make docs` writes this page from the program's own help.\n",
           general);
    EACH_COMMAND (command) {
        printf("\n## %s\n\n```text\n", command->name);
        cli_print_help(stdout, command);
        puts("```");
    }
}
