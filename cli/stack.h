/* Readers and patterns recurse as deep as the limits on nesting allow. That takes over 8 MiB
 * under ASan, while a thread may get as little as 2 MiB by default. */
#pragma once

#include <pthread.h>

/* For the main thread, as far as the hard limit allows. */
void enlarge_stack();

/* False if the system has no room for another thread. */
bool start_thread(pthread_t *thread, void *(*run)(void *), void *data);
