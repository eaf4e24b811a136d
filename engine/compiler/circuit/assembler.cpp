#include <precept/engine/compiler/circuit/assembler.hpp>

#if PRECEPT_HAS_ASSEMBLER

namespace precept::detail {

// An instruction is long if it takes many steps, or may store every register.
std::size_t Assembler::most_bytes(const Kernel& kernel) {
    std::size_t bytes = 256;
    for (const Instruction& instruction : kernel.code) {
        const Gate gate = instruction.gate;
        bytes += gate == Gate::nth_bit || gate == Gate::loop_while || gate == Gate::loop_end ? 512 : 128;
    }
    return bytes;
}

Assembler::Assembler(const Kernel& kernel, int stride, std::span<std::uint8_t> memory, int lanes, int registers)
    : CodeGenerator(memory.size(), memory.data()),
      lanes_(lanes),
      registers_(kernel, registers - 1, [this](int value, int index) { write(home(value), vector(index)); }),
      spare_(vector(registers - 1)),
      kernel_(kernel),
      column_bytes_(stride * sizeof(Word)) {}

void Assembler::run() {
    Xbyak::Label next_vector;
    L(next_vector);
    for (const Instruction& instruction : kernel_.code) translate(instruction);
    add(rdi, lanes_ * sizeof(Word));
    add(rsi, lanes_ * sizeof(Word));
    sub(edx, lanes_);
    jg(next_vector, T_NEAR);
    vzeroupper();
    ret();
}

Xbyak::RegExp Assembler::place_in_pool(const std::vector<Word>& words) {
    const auto [entry, is_new] = pool_places_.emplace(words, pool_.size());
    if (is_new) pool_.insert(pool_.end(), words.begin(), words.end());
    return r8 + entry->second * sizeof(Word);
}

Xbyak::Address Assembler::home(int value) {
    const auto [kind, index] = kernel_.homes[value];
    if (kind == Kernel::Home::Kind::constant) return pooled(kernel_.constants[index]);
    if (kind == Kernel::Home::Kind::input) return ptr[rdi + index * column_bytes_];
    return ptr[rcx + (staging_vectors + index) * sizeof(Word) * lanes_];
}

Assembler::Vector Assembler::load(int value) {
    if (const int index = registers_.find(value); index >= 0) return vector(index);
    const Vector fresh = vector(registers_.claim(value));
    read(fresh, home(value));
    return fresh;
}

void Assembler::translate(const Instruction& instruction) {
    registers_.begin(instruction);
    const auto distance = static_cast<std::uint8_t>(instruction.immediate);
    switch (instruction.gate) {
        case Gate::add:
            return binary(instruction, [&](Vector to, Vector a, const Operand& b) { vpaddq(to, a, b); });
        case Gate::subtract:
            return binary(instruction, [&](Vector to, Vector a, const Operand& b) { vpsubq(to, a, b); });
        case Gate::multiply:
            return binary(instruction, [&](Vector to, Vector a, const Operand& b) { vpmuldq(to, a, b); });
        case Gate::shift_left:
            return unary(instruction, [&](Vector to, Vector a) { vpsllq(to, a, distance); });
        case Gate::shift_right:
            return unary(instruction, [&](Vector to, Vector a) { vpsrlq(to, a, distance); });
        case Gate::one_hot:  // a shift by 64 or more gives 0, just as the gate requires
            read(spare_, pooled(1));
            return unary(instruction, [&](Vector to, Vector a) { vpsllvq(to, spare_, a); });
        case Gate::bit_and:
        case Gate::bit_or:
        case Gate::bit_xor:
        case Gate::and_not:
        case Gate::divide:
        case Gate::equal:
        case Gate::greater:
        case Gate::popcount:
        case Gate::nth_bit:
        case Gate::select:
        case Gate::logic:
        case Gate::funnel:
            return translate_special(instruction);
        case Gate::copy:
            return assign(instruction);
        case Gate::output:
            return write(ptr[rsi + instruction.immediate * column_bytes_], take_operand(instruction));
        case Gate::loop_while:
            return begin_loop(instruction);
        case Gate::loop_end:
            return end_loop(instruction);
        case Gate::constant:
        case Gate::input:
        case Gate::carried:
        case Gate::result:
            throw std::logic_error("a kernel has a gate that belongs in a circuit");
    }
}

/// The operand of an instruction that has no result. Its register may be free now, but still holds the value.
Assembler::Vector Assembler::take_operand(const Instruction& instruction) {
    const Vector source = load(instruction.operands[0]);
    registers_.consume(instruction);
    return source;
}

void Assembler::assign(const Instruction& instruction) {
    const Vector source = take_operand(instruction);
    const int index = registers_.variable(instruction.target);
    return index >= 0 ? vmovaps(vector(index), source) : write(home(instruction.target), source);
}

// Both ends of a loop test whether any lane goes on, and leave the registers in the same state for the jump.
void Assembler::test_condition(const Instruction& instruction) {
    const Vector condition = take_operand(instruction);
    registers_.save_all();
    test_lanes(condition);
}

void Assembler::begin_loop(const Instruction& instruction) {
    test_condition(instruction);
    LoopLabels& loop = open_loops_.emplace_back();
    jz(loop.after, T_NEAR);
    L(loop.body);
}

void Assembler::end_loop(const Instruction& instruction) {
    test_condition(instruction);
    jnz(open_loops_.back().body, T_NEAR);
    L(open_loops_.back().after);
    open_loops_.pop_back();
    // The copies that end a loop's body are to its variables.
    for (const Instruction* before = &instruction - 1; before->gate == Gate::copy; --before)
        registers_.release_variable(before->target);
}

}  // namespace precept::detail

#endif
