// Refuses a program every thread after the first THREADS_TO_SPARE, as a limit on processes does. `ulimit -u` would not
// serve, since it does not bind root.

#include <dlfcn.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                              void* argument) noexcept {
    static std::atomic<int> asked = 0;
    const char* const to_spare = std::getenv("THREADS_TO_SPARE");
    if (to_spare != nullptr && asked++ >= std::atoi(to_spare)) return EAGAIN;
    const auto create = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    return create(thread, attributes, run, argument);
}
