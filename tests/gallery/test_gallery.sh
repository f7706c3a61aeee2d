#!/usr/bin/env bash
# Opens the demo's gallery in Chromium. With SCREENSHOTS set to a folder, it leaves pictures there.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program chromium
need_package playwright-core

celkit extract "$CELKIT_BUILD/demo/demo.nds" -o demo
mkdir odd
for kind in ncer ncgr nclr; do
    cp "$CELKIT_BUILD/demo/files/slime.$kind" "odd/<img src=x onerror=alert(1)> %41 #é.$kind"
done
celkit extract odd -o '<script>'
node "$CELKIT_SOURCE/tests/gallery/browse.mjs" "$(command -v chromium)" demo '<script>'
