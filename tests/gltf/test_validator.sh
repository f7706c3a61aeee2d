#!/usr/bin/env bash
# Independent readers accept the models.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program node
need_package gltf-validator
need_program assimp

celkit convert "$CELKIT_BUILD/demo/arena.cue#1" arena.glb
celkit convert arena.glb bare.0c
celkit convert bare.0c bare.glb
celkit extract "$CELKIT_BUILD/demo/arena.cue" -o project --obj
if [[ -d $CELKIT_DATA ]]; then celkit extract "$CELKIT_DATA/ff9" -o reference; fi
find . -name '*.glb' -exec node "$CELKIT_SOURCE/tests/gltf/validate.mjs" {} +

celkit convert "$CELKIT_BUILD/demo/arena.cue#1" arena.obj
[[ -f arena_texture_02.png ]]
bounds() { assimp info "$1" | grep -E '^(Minimum|Maximum) point'; }
[[ $(bounds arena.obj) == *Minimum* && $(bounds arena.obj) == "$(bounds arena.glb)" ]]
[[ $(assimp info arena.obj | grep ^Faces:) == "$(assimp info arena.glb --raw | grep ^Faces:)" ]]
cmp <(tail -n +2 arena.obj) <(tail -n +2 project/1/preview.obj)
