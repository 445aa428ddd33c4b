/* What the dialects of PNML write on nets, nodes and arcs. */
#pragma once

#include "petri/read/intake.h"

/* A label's text, wherever the dialect puts it: in <text>, in <value>, in an attribute of the
 * label or of its owner. nullptr if it is absent or empty. */
const char *pnml_label(const XmlElement *owner, const char *local);

/* Reads a number of tokens, and leaves `count` alone if the text is nullptr. */
bool pnml_count(Intake *intake, const char *text, uint32_t line, uint32_t *count);

/* The same for a label. One that holds its number in an unknown way is refused. */
bool pnml_label_count(Intake *intake, const XmlElement *owner, const char *local, uint32_t *count);

bool pnml_is_invisible(const XmlElement *transition);

/* Each refuses, by name, what would change the firing rule; data and messages, which only
 * restrict choices, become assumptions. */
bool pnml_vet_net(Intake *intake, const XmlElement *net);
bool pnml_vet_place(Intake *intake, const XmlElement *place);
bool pnml_vet_transition(Intake *intake, const XmlElement *transition);

typedef enum { ARC_REFUSED, ARC_NORMAL, ARC_BOTH_WAYS } ArcKind;
ArcKind pnml_vet_arc(Intake *intake, const XmlElement *arc);
