/* BPEL for tests, with braces for what is tedious to write:
 *
 *   {a}            <empty name="a"/>
 *   {!f}           <throw name="!f" faultName="t:f"/>
 *   {a <l >m >n?}  a is the target of l and the source of m and n; n has a condition
 *   {<l >m}        only the <targets> and <sources>, to open a structured activity
 *   {=l m}         <links> that declare l and m
 *   {?}            a <condition> that is related to no other
 *   {on e}         the attributes of a message event named e
 *
 * The process declares the variables x and y, the partner link p, and the prefixes t, bpel,
 * bpelx (Oracle) and ae (ActiveBPEL). Its content starts on line 1. */
#pragma once

#include "frontend/context/semantics.h"
#include "frontend/process.h"

/* The whole document. Join failures are suppressed unless `attributes` says otherwise. */
char *shorthand_document(Dialect dialect, const char *attributes, const char *content);

/* The piece, with a number for each #, so many times between an opening and a closing. */
char *shorthand_repeat(const char *opening, const char *piece, uint32_t count, const char *closing);

/* Fails the test if the document is unreadable. */
const Process *read_document(Arena *arena, const char *document, Findings *findings);

#define QUT \
    ((Semantics){DPE_RECURSIVE, STOP_GLOBAL, FAULTS_EXPLICIT, PATTERNS_TAILORED, .instances = 2})
#define HUB \
    ((Semantics){DPE_IMMEDIATE, STOP_ASYNC, FAULTS_EXPLICIT, PATTERNS_TAILORED, .instances = 2})
