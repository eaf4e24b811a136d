#include <precept/engine/compiler/circuit/fusion.hpp>

#include <precept/engine/compiler/circuit/verify.hpp>

#include <algorithm>
#include <optional>

namespace precept::detail {
namespace {

using Instruction = Kernel::Instruction;

/// The operands of a bitwise function that is being put together.
struct Logic {
    std::array<int, 3> values = {-1, -1, -1};

    /// The table of a value, which becomes one of the three if it is not yet. None if there is no room for it.
    std::optional<int> admit(int value) {
        for (int i = 0; i < 3; ++i) {
            if (values[i] < 0) values[i] = value;
            if (values[i] == value) return operand_tables[i];
        }
        return std::nullopt;
    }
};

/// Goes through the code once, and lets each instruction take over those that only it reads.
class Fuser {
public:
    explicit Fuser(Kernel& kernel) : kernel_(kernel), readers_(kernel.homes.size()), writer_(kernel.homes.size(), -1) {
        for (const Instruction& instruction : kernel.code) count_reads(instruction, 1);
    }

    void run() {
        for (int at = 0; at < std::ssize(kernel_.code); ++at) {
            Instruction& instruction = kernel_.code[at];
            // Work must not move into or out of a loop, nor past a change to a variable that it reads.
            if (info_of(instruction.gate).role == GateInfo::Role::control && instruction.gate != Gate::output)
                barrier_ = at;
            if (instruction.target >= 0) writer_[instruction.target] = at;
            if (!fuse_shifts(instruction)) fuse_logic(instruction);
        }
        drop_unread();
    }

private:
    void count_reads(const Instruction& instruction, int change) {
        const auto [a, b, c] = instruction.operands;
        if (a >= 0) readers_[a] += change;
        if (b >= 0 && b != a) readers_[b] += change;
        if (c >= 0 && c != a && c != b) readers_[c] += change;
    }

    void replace(Instruction& instruction, const Instruction& fused) {
        const Instruction old = std::exchange(instruction, fused);
        count_reads(fused, 1);
        count_reads(old, -1);
        for (const int value : old.operands) {
            if (value < 0 || readers_[value] > 0 || writer_[value] < 0) continue;
            count_reads(kernel_.code[writer_[value]], -1);
            writer_[value] = -1;
        }
    }

    /// The instruction that computes a value, if its work may be done here instead.
    const Instruction* nearby_writer(int value) const {
        return writer_[value] > barrier_ ? &kernel_.code[writer_[value]] : nullptr;
    }

    /// A shift of a board of several words joins two shifted words.
    bool fuse_shifts(Instruction& instruction) {
        if (instruction.gate != Gate::bit_or) return false;
        const Instruction* left = nearby_writer(instruction.operands[0]);
        const Instruction* right = nearby_writer(instruction.operands[1]);
        if (left == nullptr || right == nullptr) return false;
        if (left->gate == Gate::shift_right) std::swap(left, right);
        if (left->gate != Gate::shift_left || right->gate != Gate::shift_right ||
            left->immediate + right->immediate != 64)
            return false;
        replace(instruction,
                {Gate::funnel, instruction.target, {left->operands[0], right->operands[0], -1}, left->immediate});
        return true;
    }

    static std::optional<int> table_of(const Instruction& instruction) {
        const auto [a, b, c] = operand_tables;
        if (instruction.gate == Gate::logic) return instruction.immediate;
        if (instruction.gate == Gate::select) return (a & b) | (~a & c);
        if (!info_of(instruction.gate).has(GateInfo::bitwise)) return std::nullopt;
        return static_cast<int>(evaluate(instruction.gate, a, b, 0, 0) & 0xff);
    }

    /// Adds an instruction's function to `logic`, and gives its table. The operands in the set `opened` are replaced by
    /// the instructions that compute them.
    std::optional<int> absorb(Logic& logic, const Instruction& instruction, unsigned opened) const {
        std::array<int, 3> tables = {};
        for (int i = 0; i < info_of(instruction.gate).arity; ++i) {
            const int value = instruction.operands[i];
            const auto [kind, index] = kernel_.homes[value];
            const bool is_plain = kind == Kernel::Home::Kind::constant &&
                                  (kernel_.constants[index] == 0 || kernel_.constants[index] == all_bits);
            const std::optional<int> table = (opened >> i & 1) != 0 ? absorb(logic, *nearby_writer(value), 0)
                                             : is_plain             ? static_cast<int>(kernel_.constants[index] & 0xff)
                                                                    : logic.admit(value);
            if (!table) return std::nullopt;
            tables[i] = *table;
        }
        return compose(*table_of(instruction), tables);
    }

    /// An operand's instruction is worth taking over if nothing else reads it, or if it only inverts a value.
    unsigned openable_operands(const Instruction& instruction) const {
        unsigned openable = 0;
        for (int i = 0; i < info_of(instruction.gate).arity; ++i) {
            const Instruction* writer = nearby_writer(instruction.operands[i]);
            if (writer == nullptr || !table_of(*writer)) continue;
            Logic alone;
            absorb(alone, *writer, 0);
            if (readers_[writer->target] == 1 || alone.values[1] < 0) openable |= 1U << i;
        }
        return openable;
    }

    void fuse_logic(Instruction& instruction) {
        if (!table_of(instruction)) return;
        const unsigned openable = openable_operands(instruction);
        for (const unsigned opened : {0b111U, 0b011U, 0b101U, 0b110U, 0b001U, 0b010U, 0b100U, 0b000U}) {
            if ((opened & ~openable) != 0 || (opened == 0 && instruction.gate != Gate::select)) continue;
            Logic logic;
            const std::optional<int> table = absorb(logic, instruction, opened);
            if (!table) continue;
            // The table ignores the places that were left empty, so any value will do there.
            if (logic.values[0] < 0) logic.values[0] = instruction.operands[0];
            std::ranges::replace(logic.values, -1, int{logic.values[0]});
            return replace(instruction, {Gate::logic, instruction.target, logic.values, *table});
        }
    }

    void drop_unread() {
        std::vector<Instruction> kept;
        std::vector<int> open_loops;
        for (Instruction instruction : kernel_.code) {
            if (instruction.target >= 0 && writer_[instruction.target] < 0) continue;
            if (instruction.gate == Gate::loop_while) open_loops.push_back(static_cast<int>(kept.size()));
            if (instruction.gate == Gate::loop_end) {
                instruction.immediate = open_loops.back();
                kept[open_loops.back()].immediate = static_cast<int>(kept.size());
                open_loops.pop_back();
            }
            kept.push_back(instruction);
        }
        kernel_.code = std::move(kept);
    }

    Kernel& kernel_;
    std::vector<int> readers_;  // for each value, how many instructions read it
    std::vector<int> writer_;   // for each value, the latest instruction so far that wrote it; -1 once that is dropped
    int barrier_ = -1;
};

}  // namespace

Kernel fuse(Kernel kernel) {
    Fuser(kernel).run();
    for (Kernel::Home& home : kernel.homes)
        if (home.kind == Kernel::Home::Kind::slot) home.index = 0;
    assign_slots(kernel);
    if (verifying) verify(kernel, "after fusing");
    return kernel;
}

}  // namespace precept::detail
