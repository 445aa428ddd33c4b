/* The readers of nets. Each gives nullptr, with one `unreadable` error among the findings, for a
 * file that is malformed or says what a place/transition net cannot. Every node gets an origin. */
#pragma once

#include "petri/net.h"
#include "support/xml.h"

/* The most tokens that a marking or an arc in a file may state. */
enum { TOKEN_LIMIT = INT32_MAX };

Net *read_pnml(const char *file, const XmlElement *root, Findings *findings);
Net *read_lola(const char *file, GBytes *content, Findings *findings);
Net *read_tpn(const char *file, GBytes *content, Findings *findings);
