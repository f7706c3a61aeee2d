#include "nitrogfx/nitrogfx.h"

#include "base/writer.h"
#include "command.h"
#include "os/file.h"

#include <celkit/limits.h>

#include <stdio.h>

static cel_status read_standard_input(cel_arena *arena, cel_bytes *text, cel_error *error) {
    cel_writer all = cel_writer_in(arena);
    char piece[BUFSIZ];
    for (size_t size; !all.failed && (size = fread(piece, 1, sizeof piece, stdin)) > 0;) {
        cel_put(&all, piece, size);
        if (all.size > CEL_LIMIT_TEXT_BYTES)
            return CEL_FAIL(error, CEL_ERROR_LIMIT, "a batch may have %u MiB",
                            CEL_LIMIT_TEXT_BYTES >> 20);
    }
    return ferror(stdin) ? cel_os_failure("read", "standard input", error)
                         : cel_writer_finish(&all, text, error);
}

static cel_status run_batch(cli_call *call, const cel_gfx_console *console, cel_error *error) {
    const char *path = cli_value(call, "batch");
    unsigned threads = 0;
    CEL_TRY(cli_threads(call, &threads, error));
    if (!path || call->operand_count > 0)
        return CLI_MISUSE(call, error, "expected either INPUT OUTPUT [FLAGS] or --batch FILE");
    bool piped = strcmp(path, "-") == 0;
    cel_bytes text = {};
    CEL_TRY(piped ? read_standard_input(call->arena, &text, error)
                  : cel_file_read_limited(path, CEL_LIMIT_TEXT_BYTES, call->arena, &text, error));
    path = piped ? "standard input" : path;
    return cel_error_in(error, path,
                        cel_gfx_batch(path, text, threads, console, call->arena, error));
}

static void print(const char *text) {
    fputs(text, stdout);
}

static cel_status run(cli_call *call, cel_error *error) {
    const cel_gfx_console console = {&call->reporter, print};
    if (call->operand_count > 0 && call->operands[0][0] == '-') {
        cli_command with_options = *call->command;
        with_options.parses_itself = false;
        cli_call batch = {.command = &with_options, .arena = call->arena};
        bool wants_help = false;
        cel_status status =
            cli_parse(&batch, call->operand_count + 1, call->operands - 1, &wants_help, error);
        if (status == CEL_OK)
            status = run_batch(&batch, &console, error);
        call->misused = batch.misused;
        return status;
    }
    /* As in nitrogfx, every mistake ends with status 1. */
    return cel_gfx_run((const char **)call->operands, (size_t)call->operand_count, &console,
                       call->arena, error);
}

const cli_command cli_nitrogfx = {
    .name = "nitrogfx",
    .summary = "stand in for nitrogfx in a decompilation's build",
    .usage = "INPUT OUTPUT [FLAGS]\n--batch FILE [-j N]",
    .details = "The two extensions choose the conversion, and the flags are those of nitrogfx; "
               "docs/nitrogfx.md lists them. The program also does this when it is started under "
               "the name nitrogfx.",
    .example = "celkit nitrogfx icon.png icon.NCGR -clobbersize -version101\n"
               "celkit nitrogfx --batch jobs.txt",
    .options = {{"batch", 0, "FILE", "run one conversion for each line; - is standard input",
                 false},
                CLI_OPTION_JOBS},
    .most_operands = -1,
    .parses_itself = true,
    .run = run,
};
