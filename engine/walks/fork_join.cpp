#include <precept/engine/walks/fork_join.hpp>

#include <oneapi/tbb/task_group.h>

namespace precept::detail {

void fork_join(int count, void (*job)(void* context, int n), void* context) {
    tbb::task_group group;
    for (int n = 1; n < count; ++n) group.run([=] { job(context, n); });
    job(context, 0);
    group.wait();
}

}  // namespace precept::detail
