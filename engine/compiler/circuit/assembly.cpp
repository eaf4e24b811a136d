#include <precept/engine/compiler/circuit/assembler.hpp>
#include <precept/engine/compiler/circuit/fusion.hpp>

namespace precept::detail {

#if PRECEPT_HAS_ASSEMBLER

namespace {

/// Machine code, in memory that is never writable and executable at once.
class Assembly final : public Routine {
public:
    Assembly(const Kernel& kernel, int stride, Vectors vectors)
        : bytes_(Assembler::most_bytes(kernel)), code_(entry_offset + bytes_, Xbyak::DontSetProtectRWE) {
        const auto make = vectors == Vectors::avx512 ? avx512_assembler : avx2_assembler;
        const std::unique_ptr<Assembler> assembler = make(kernel, stride, {entry(), bytes_});
        assembler->run();
        code_.setProtectModeRE();
        scratch_words_ = assembler->scratch_words();
        pool_.resize(assembler->pool().size() / spare_lanes + 1);
        for (std::size_t i = 0; i < assembler->pool().size(); ++i)
            pool_[i / spare_lanes].words[i % spare_lanes] = assembler->pool()[i];
    }

    void run(const Word* in, Word* out, int lanes, Word* scratch) const override {
        using Function = void (*)(const Word*, Word*, int, Word*, const CacheLine*);
        reinterpret_cast<Function>(entry())(in, out, lanes, scratch, pool_.data());
    }

    std::size_t scratch_words() const override { return scratch_words_; }

private:
    // UndefinedBehaviorSanitizer reads the bytes before a function that is called through a pointer.
    static constexpr std::size_t entry_offset = 64;

    struct alignas(64) CacheLine {
        Word words[spare_lanes];
    };

    std::uint8_t* entry() const { return code_.getCode<std::uint8_t*>() + entry_offset; }

    std::size_t bytes_;
    Xbyak::CodeArray code_;
    std::size_t scratch_words_ = 0;
    std::vector<CacheLine> pool_;
};

}  // namespace

// No feature implies another: a virtual machine can offer any mix. tzcnt is from BMI1, and shlx and pdep from BMI2.
// The first processors with AVX-512 lack VPOPCNTDQ and VBMI2, and wide vectors slow their clocks, so they use AVX2.
bool processor_has(Vectors vectors) {
    __builtin_cpu_init();  // a game may be compiled by a static initialiser that runs before the runtime's own
    if (vectors == Vectors::avx2)
        return __builtin_cpu_supports("avx") != 0 && __builtin_cpu_supports("avx2") != 0 &&
               __builtin_cpu_supports("bmi") != 0 && __builtin_cpu_supports("bmi2") != 0;
    return __builtin_cpu_supports("avx") != 0 && __builtin_cpu_supports("avx512f") != 0 &&
           __builtin_cpu_supports("avx512dq") != 0 && __builtin_cpu_supports("avx512vpopcntdq") != 0 &&
           __builtin_cpu_supports("avx512vbmi2") != 0;
}

std::unique_ptr<Routine> assemble(const Kernel& kernel, int stride, Vectors vectors) {
    if (!processor_has(vectors)) return nullptr;
    try {
        if (vectors == Vectors::avx512) return std::make_unique<Assembly>(fuse(kernel), stride, vectors);
        return std::make_unique<Assembly>(kernel, stride, vectors);
    } catch (const Xbyak::Error& error) {
        if (static_cast<int>(error) == Xbyak::ERR_CANT_PROTECT) return nullptr;
        if (static_cast<int>(error) == Xbyak::ERR_CANT_ALLOC) throw std::bad_alloc();
        throw;
    }
}

#else

bool processor_has(Vectors) { return false; }
std::unique_ptr<Routine> assemble(const Kernel&, int, Vectors) { return nullptr; }

#endif

}  // namespace precept::detail
