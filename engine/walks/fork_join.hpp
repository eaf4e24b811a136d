#pragma once

namespace precept::detail {

/// Calls `job(context, n)` for each n below `count` on oneTBB's threads and this one, and waits for them all. The calls
/// may run one after another, so none may wait for another. `job` must not throw.
void fork_join(int count, void (*job)(void* context, int n), void* context);

}  // namespace precept::detail
