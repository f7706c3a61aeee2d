#ifndef CEL_OS_PROCESSOR_H
#define CEL_OS_PROCESSOR_H

bool cel_processor_has_avx2(void);

#endif
