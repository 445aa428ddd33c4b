/* Which faults an activity can raise, and which handler catches them. */
#pragma once

#include "frontend/context/plan.h"

/* What can go wrong without a throw. */
typedef enum {
    SOURCE_EXPRESSION,
    SOURCE_ALARM, /* of a scope, which sets it as it starts */
    SOURCE_ASSIGN,
    SOURCE_VALIDATE,
    SOURCE_INBOUND,
    SOURCE_REPLY,
    SOURCE_INVOKE,
    SOURCE_COUNTER,
    SOURCE_EXTENSION,
    SOURCE_INITIALIZER,
    /* These count only where a catch names their fault. */
    SOURCE_THROWN_DATA,
    SOURCE_SCOPE_END,
    SOURCE_COMPENSATE,
    SOURCE_COUNT
} FaultSource;

typedef struct FaultBook FaultBook;

/* The scopes whose fault handlers a fault meets, innermost first. nullptr is none. */
typedef struct Catchers Catchers;

FaultBook *fault_book_new(const Plan *plan);
void fault_book_free(FaultBook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FaultBook, fault_book_free)

Catchers *catchers_push(FaultBook *book, Catchers *outer, const Activity *scope);

/* nullptr stands for a fault that only catchAll catches. */
const Signal *signal_of_fault(FaultBook *book, const Fault *fault);
const Signal *signal_of_standard_fault(FaultBook *book, const char *name);

/* What the fault model lets this activity raise, or nullptr. */
const Signal *signal_of_source(FaultBook *book, Catchers *catchers, FaultSource source,
                               const Activity *activity);

/* One signal for each fault that a partner can answer an invoke with: those that the WSDL declares,
 * or without it those that a handler would catch, and any other. */
Signals signals_of_answers(FaultBook *book, Catchers *catchers, const Activity *invoke);

/* The signal as it counts at an activity, where a standard fault may mean exit (F17). */
Signals signals_at(FaultBook *book, const Signal *signal, const Activity *activity);

/* Adds a route to each handler of the scope that may catch `signal`, which is all or part of
 * `raised`. Gives the part that none catches, or nullptr. */
const Signal *route_to_handlers(FaultBook *book, const Signal *raised, const Signal *signal,
                                Step *scope);

/* In BPEL 1.1, the handler that a terminated scope runs if it has one (V6). */
Step *catcher_of_termination(const Plan *plan, const Step *scope);

void signals_add(Arena *arena, Signals *signals, const Signal *signal);
