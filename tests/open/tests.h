#pragma once

#include "analyze/open/partner.h"
#include "analyze/open/service.h"
#include "tests/common/suite.h"

constexpr Terms DEADLOCK_FREE = {1, CRITERION_DEADLOCK_FREE};
constexpr Terms LIVELOCK_FREE = {1, CRITERION_LIVELOCK_FREE};

/* The text of an .owfn file, or a BPEL document. Fails the test if it is unreadable. */
OpenNet *service_of(const char *text);
OpenNet *service_under(const char *text, Semantics semantics, Company company);
char *owfn_text(const OpenNet *open);

/* What an analysis said: "yes", "unknown", or the rule and line of its error, as "deadlock@3". */
typedef struct {
    char text[64];
} Said;

static inline bool is_yes(Said said)
{
    return strcmp(said.text, "yes") == 0;
}

Said said_of(Answer answer, const Findings *findings);
Said say_controllable(const char *service, Terms terms);
Said say_together(const char *one, const char *other, Terms terms);
Said say_joined(OpenNet *one, OpenNet *other, Terms terms); /* takes the nets */
Said say_fits(const char *service, const char *partner, Terms terms);
Said say_replaces(const char *new, const char *old, Terms terms);

#define assert_said(said, expected)                \
    do {                                           \
        const Said answer = (said);                \
        ck_assert_str_eq(answer.text, (expected)); \
    } while (0)

/* As an .owfn or BPEL text; nullptr if there is none. */
typedef enum { AS_OWFN, AS_BPEL } Notation;
char *partner_text(const char *service, Terms terms, Synthesis synthesis, Notation notation);

/* An .owfn text: one or two threads, with choices and loops. `change` other than 0 gives a variant.
 */
char *random_service(uint32_t seed, uint32_t change);
Terms terms_of(uint32_t seed);

/* A random process in which some activities are messages, each of an operation of its own. */
char *talking_process(uint32_t seed);

void add_format_tests(Suite *suite);
void add_obliging_tests(Suite *suite);
void add_partner_tests(Suite *suite);
void add_process_tests(Suite *suite);
void add_random_tests(Suite *suite);
