#include "frame/program.hpp"

int main(int argc, char** argv) { return static_cast<int>(precept::cli::run_program({argv + 1, argv + argc})); }
