/* The net lets any timer expire at any moment. With constant durations that is too much: a branch
 * that waits a second is over before one that waits a minute. */
#pragma once

#include "analyze/process/subject.h"

/* Is it a wait or an alarm of constant duration that expires here? */
bool is_expiry(const Meaning *meaning);

/* A copy of the subject's net, with a monitor added. */
typedef struct {
    Net *net;
    Run *originals; /* for each transition before the questions, the one that it copies */
    Transition first_question;
    Place hopeless; /* once it is marked no question can hold; or NO_NODE */
} Monitored;

/* A short run that ends with a question, and in which those timers expire on time. Partners take
 * any time, and the process's own work takes none. */
Answer search_on_time(const Subject *subject, const Monitored *monitored, Run **run,
                      Budget *budget);
