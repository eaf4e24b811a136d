#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <precept/engine/compiler/circuit/verify.hpp>

int main(int argc, char** argv) {
    precept::detail::verifying = true;
    return doctest::Context(argc, argv).run();
}
