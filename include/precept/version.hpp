// Precept's version. This needs no library.
#pragma once

/// Programs written for one major version build with each later version that has the same one.
#define PRECEPT_VERSION_MAJOR 1
/// The second of the version's three numbers.
#define PRECEPT_VERSION_MINOR 1
/// The last of the version's three numbers.
#define PRECEPT_VERSION_PATCH 0
/// The three numbers with dots between them, as `precept --version` prints them.
#define PRECEPT_VERSION_STRING "1.1.0"
