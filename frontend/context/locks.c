#include "frontend/context/passes.h"

void plan_locks(Plan *plan, Findings *findings)
{
    (void)plan;
    (void)findings;
}
