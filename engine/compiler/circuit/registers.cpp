// Every value has a home in memory, so a register is only a cache of it. A value is stored only when it is evicted
// while it still has readers, and at most once. The code of a loop's body runs both after the code before the loop and
// after itself, so the registers must mean the same on both paths. Only the loop's variables keep theirs.
#include <precept/engine/compiler/circuit/registers.hpp>

#include <algorithm>

namespace precept::detail {

Registers::Registers(const Kernel& kernel, int count, Save save)
    : registers_(count), values_(kernel.homes.size()), save_(std::move(save)) {
    for (int at = static_cast<int>(kernel.code.size()) - 1; at >= 0; --at)
        for (const int value : kernel.code[at].operands)
            if (value >= 0) values_[value].reads.push_back(at);
}

int Registers::find(int value) const {
    for (int index = 0; index < std::ssize(registers_) && value >= 0; ++index)
        if (registers_[index].value == value) return index;
    return -1;
}

void Registers::begin(const Kernel::Instruction& instruction) {
    for (Register& each : registers_) each.pinned = false;
    for (const int value : instruction.operands)
        if (const int index = find(value); index >= 0) registers_[index].pinned = true;
}

int Registers::claim(int value) {
    // The whole kernel is known, so this is Belady's rule: take an empty register, or else the one that is read last.
    int best = 0;
    int latest = -1;
    for (int index = 0; index < std::ssize(registers_); ++index) {
        const Register& each = registers_[index];
        if (each.pinned || each.reserved) continue;
        const int needed = each.value < 0 ? std::numeric_limits<int>::max() : values_[each.value].reads.back();
        if (needed > latest) std::tie(best, latest) = std::pair(index, needed);
    }
    evict(best);
    registers_[best] = {.value = value, .pinned = true};
    return best;
}

void Registers::consume(const Kernel::Instruction& instruction) {
    for (const int value : instruction.operands) {
        if (value < 0) continue;
        values_[value].reads.pop_back();
        release_if_dead(value);
    }
}

int Registers::result(const Kernel::Instruction& instruction) {
    std::array<int, 3> held = {};
    std::ranges::transform(instruction.operands, held.begin(), [&](int value) { return find(value); });
    consume(instruction);
    values_[instruction.target].unsaved = true;
    for (const int index : held) {
        if (index < 0 || registers_[index].value >= 0) continue;
        registers_[index] = {.value = instruction.target, .pinned = true};
        return index;
    }
    return claim(instruction.target);
}

int Registers::variable(int value) {
    // A variable gets a register of its own at its first assignment or never. Variables may reserve only about half of
    // the registers, so that the loop's body has enough to work with.
    const auto reserved =
        std::count_if(registers_.begin(), registers_.end(), [](Register each) { return each.reserved; });
    if (!std::exchange(values_[value].assigned, true) && 2 * reserved < std::ssize(registers_)) {
        registers_[claim(value)].reserved = true;
        values_[value].unsaved = true;
    }
    const int index = find(value);
    if (index < 0 || registers_[index].reserved) return index;
    // The variable lives in memory, and this register holds the value that is about to be replaced.
    registers_[index] = {};
    return -1;
}

void Registers::save_all() {
    for (int index = 0; index < std::ssize(registers_); ++index)
        if (!registers_[index].reserved) evict(index);
}

void Registers::release_variable(int value) {
    if (const int index = find(value); index >= 0) registers_[index].reserved = false;
    release_if_dead(value);
}

void Registers::evict(int index) {
    const int value = std::exchange(registers_[index].value, -1);
    if (value >= 0 && std::exchange(values_[value].unsaved, false)) save_(value, index);
}

void Registers::release_if_dead(int value) {
    const int index = find(value);
    if (index >= 0 && values_[value].reads.empty() && !registers_[index].reserved) registers_[index] = {};
}

}  // namespace precept::detail
