/* Runs a command line in a console of its own, prints what that shows, and presses Enter. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

static HANDLE open_console(const wchar_t *name) {
    return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                       OPEN_EXISTING, 0, NULL);
}

/* Joins the console only for a moment, since a program that finds company there does not wait. */
static bool answer_prompt(DWORD process, char *shown, int size) {
    if (!AttachConsole(process))
        return false;
    HANDLE screen = open_console(L"CONOUT$"), keyboard = open_console(L"CONIN$");
    wchar_t text[4096] = {};
    DWORD count;
    ReadConsoleOutputCharacterW(screen, text, ARRAYSIZE(text) - 1, (COORD){0, 0}, &count);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, shown, size, NULL, NULL);
    bool prompts = wcsstr(text, L"Press Enter");
    INPUT_RECORD enter = {KEY_EVENT, {.KeyEvent = {TRUE, 1, VK_RETURN, 0, {L'\r'}, 0}}};
    if (prompts)
        WriteConsoleInputW(keyboard, &enter, 1, &count);
    CloseHandle(screen);
    CloseHandle(keyboard);
    FreeConsole();
    return prompts;
}

int main(void) {
    int count;
    wchar_t **arguments = CommandLineToArgvW(GetCommandLineW(), &count);
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    FreeConsole();
    if (count != 2 || !CreateProcessW(NULL, arguments[1], NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL,
                                      NULL, &start, &child))
        return 1;
    static char shown[16384];
    bool waited = false;
    while (WaitForSingleObject(child.hProcess, 3000) == WAIT_TIMEOUT)
        waited = waited || answer_prompt(child.dwProcessId, shown, sizeof shown);
    DWORD status;
    GetExitCodeProcess(child.hProcess, &status);
    printf("%s\n%sexited with %lu.\n", shown, waited ? "waited, then " : "", status);
    return 0;
}
