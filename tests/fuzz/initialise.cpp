// Part of every fuzzer. libFuzzer calls it before the first input.
#include <precept/engine/compiler/circuit/verify.hpp>

extern "C" int LLVMFuzzerInitialize(int*, char***) {
    precept::detail::verifying = true;
    return 0;
}
