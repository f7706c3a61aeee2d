/* All of libcelkit. Freestanding programs include only the headers that they use. */
#ifndef CELKIT_CELKIT_H
#define CELKIT_CELKIT_H

#include <celkit/assets.h>
#include <celkit/base.h>
#include <celkit/color.h>
#include <celkit/compress.h>
#include <celkit/draw.h>
#include <celkit/edit.h>
#include <celkit/engine.h>
#include <celkit/ff9.h>
#include <celkit/file.h>
#include <celkit/gltf.h>
#include <celkit/image.h>
#include <celkit/limits.h>
#include <celkit/machine.h>
#include <celkit/make.h>
#include <celkit/nanr.h>
#include <celkit/narc.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nclr.h>
#include <celkit/nitro.h>
#include <celkit/nmcr.h>
#include <celkit/nscr.h>
#include <celkit/obj.h>
#include <celkit/pairing.h>
#include <celkit/port.h>
#include <celkit/project.h>
#include <celkit/psx.h>
#include <celkit/rom.h>
#include <celkit/runtime.h>
#include <celkit/script.h>
#include <celkit/set.h>
#include <celkit/sheet.h>
#include <celkit/source.h>
#include <celkit/sprite.h>
#include <celkit/stage.h>
#include <celkit/text.h>

#endif
