#include "include/string.h"

#include <stdint.h>

/* The compiler would otherwise turn these loops into calls to themselves. */
#ifndef __clang__
#pragma GCC optimize("no-tree-loop-distribute-patterns")
#endif

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    size_t at = 0;
    if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0)
        for (; at + sizeof(word) <= size; at += sizeof(word))
            *(word *)((char *)to + at) = *(const word *)((const char *)from + at);
    for (; at < size; at++)
        ((char *)to)[at] = ((const char *)from)[at];
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        size_t at = (uintptr_t)to < (uintptr_t)from ? i : size - 1 - i;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

void *memset(void *to, int byte, size_t size) {
    size_t at = 0;
    if ((uintptr_t)to % sizeof(word) == 0)
        for (; at + sizeof(word) <= size; at += sizeof(word))
            *(word *)((char *)to + at) = (uint8_t)byte * 0x01010101u;
    for (; at < size; at++)
        ((uint8_t *)to)[at] = (uint8_t)byte;
    return to;
}

void *memchr(const void *memory, int byte, size_t size) {
    for (const uint8_t *at = memory; size--; at++)
        if (*at == (uint8_t)byte)
            return (void *)at;
    return NULL;
}

int memcmp(const void *a, const void *b, size_t size) {
    for (const uint8_t *left = a, *right = b; size--; left++, right++)
        if (*left != *right)
            return *left - *right;
    return 0;
}

int strcmp(const char *a, const char *b) {
    return memcmp(a, b, strlen(a) + 1);
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}
