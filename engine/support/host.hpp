// All that Precept asks of the operating system beyond POSIX. host_linux.cpp has the best answers, and host_posix.cpp
// has those that any other system can give.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace precept::detail::host {

/// How many cores this process may run on.
int cores();

/// The bytes that could be taken without pushing other programs out.
std::size_t available_memory();

/// The bytes that this process is using, or the most that it has used, or 0 if neither is known. It allocates nothing,
/// since memory may be short.
std::size_t resident_memory();

/// Whole pages of zeros, for a table that is about to be probed at random, or null. `munmap` gives them back.
void* map_table(std::size_t bytes);

/// Opens for writing a new file that has no name, and so leaves nothing behind even if the program is killed. Returns
/// -1 if the system, or the folder's file system, has no such files.
int open_unnamed_file(const char* folder, mode_t mode);

/// Gives such a file a name that is not taken. Sets `errno` if it fails.
bool name_file(int descriptor, const char* path);

}  // namespace precept::detail::host
