/* Lists of places, as patterns write them. */
#pragma once

#include "petri/net.h"

typedef struct {
    Place *items;
    uint32_t count;
} Places;

/* A list may hold NO_NODE for an optional place that is absent. */
#define PLACES(...) \
    ((Places){(Place[]){__VA_ARGS__}, sizeof((Place[]){__VA_ARGS__}) / sizeof(Place)})
