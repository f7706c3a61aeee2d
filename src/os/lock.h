#ifndef CEL_OS_LOCK_H
#define CEL_OS_LOCK_H

#include <pthread.h>

typedef pthread_mutex_t cel_lock;

#define CEL_LOCK_FREE PTHREAD_MUTEX_INITIALIZER

static inline void cel_lock_take(cel_lock *lock) {
    pthread_mutex_lock(lock);
}

static inline void cel_lock_release(cel_lock *lock) {
    pthread_mutex_unlock(lock);
}

#endif
