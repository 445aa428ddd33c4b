/* The message analysis as text, as JSON, and as an annotated copy of the BPEL file. */
#pragma once

#include "analyze/process/messages/messages.h"

#define ANNOTATION_SPACE "urn:bpelnet:messages"

void text_messages(GString *out, const char *file, const MessageAnalysis *analysis);

/* `analysis` is nullptr if the file gave none. */
void json_messages(GString *out, const char *file, const MessageAnalysis *analysis,
                   const Findings *findings);

/* nullptr, with an `unreadable` error, if the file's encoding cannot be written. */
GString *annotate_messages(GBytes *content, const Process *process, const MessageAnalysis *analysis,
                           Findings *findings);
