/* A process with its WSDL, in a folder of its own. */
#pragma once

#include "frontend/data.h"
#include "tests/common/suite.h"

/* Each field is optional. The process imports service.wsdl, and declares the partner link p, the
 * correlation set c, and the variables in and out (messages), e (an element) and n (a number).
 * Operation `tell` takes t:in; `ask` also gives t:out, or the fault t:no. */
typedef struct {
    const char *body;  /* runs after the start activity */
    const char *head;  /* stands among the declarations and handlers of the process */
    const char *start; /* in place of a receive of `tell` */
    const char *wsdl;  /* further definitions */
    const char *other; /* the file other.xml */
} Sample;

typedef struct {
    char *folder;
    Arena *arena;
    Findings *findings;
    const Process *process;
} Project;

Project project_new();
void project_clear(Project *project);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Project, project_clear)

void project_write(const Project *project, const char *name, const char *content);
void project_write_wsdl(const Project *project, const char *name, const char *definitions);
void project_read(Project *project, const char *document, const ReadOptions *options);
Project project_of(Sample sample);

const Activity *activity_named(const Process *process, const char *name);

/* The ids of the findings, joined by blanks. */
char *rule_ids(const Findings *findings);

#define ON(operation) " partnerLink='p' operation='" operation "' "
#define XSD " xmlns:x='" XSD_SPACE "' "
