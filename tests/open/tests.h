#pragma once

#include "analyze/open/partner.h"
#include "tests/common/suite.h"

#define DEADLOCK_FREE ((Terms){1, CRITERION_DEADLOCK_FREE})
#define LIVELOCK_FREE ((Terms){1, CRITERION_LIVELOCK_FREE})

/* The text of an .owfn file, or a BPEL document. Fails the test if it is unreadable. */
OpenNet *service_of(const char *text);
char *owfn_text(const OpenNet *open);

/* What an analysis said: "yes", "unknown", or the rule and line of its error, as "deadlock@3". */
typedef struct {
    char text[64];
} Said;

Said said_of(Answer answer, const Findings *findings);
Said say_controllable(const char *service, Terms terms);
Said say_together(const char *one, const char *other, Terms terms);
Said say_fits(const char *service, const char *partner, Terms terms);
Said say_replaces(const char *new, const char *old, Terms terms);

#define assert_said(said, expected)                \
    do {                                           \
        const Said answer = (said);                \
        ck_assert_str_eq(answer.text, (expected)); \
    } while (0)

/* As an .owfn or BPEL text; NULL if there is none. */
typedef enum { AS_OWFN, AS_BPEL } Notation;
char *partner_text(const char *service, Terms terms, Synthesis synthesis, Notation notation);

void add_format_tests(Suite *suite);
void add_partner_tests(Suite *suite);
void add_process_tests(Suite *suite);
void add_random_tests(Suite *suite);
