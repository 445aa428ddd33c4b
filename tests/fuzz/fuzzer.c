/* The hooks that libFuzzer calls. scripts/fuzz names the target and a scratch folder. */
#include "tests/fuzz/mutate_xml.h"
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

enum { ONE_IN_BYTES = 8 }; /* how rarely XML is changed as bytes */

static const FuzzTarget *chosen_target()
{
    const FuzzTarget *target = fuzz_target_named(g_getenv("FUZZ_TARGET"));
    if (target == nullptr || g_getenv("FUZZ_FOLDER") == nullptr)
        g_error("FUZZ_TARGET must name a target, and FUZZ_FOLDER a scratch folder");
    return target;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(chosen_target(), g_getenv("FUZZ_FOLDER"), data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    const bool as_tree = chosen_target()->is_xml && seed % ONE_IN_BYTES != 0;
    const size_t new_size = as_tree ? mutate_xml(data, size, capacity, seed) : 0;
    return new_size > 0 ? new_size : LLVMFuzzerMutate(data, size, capacity);
}
