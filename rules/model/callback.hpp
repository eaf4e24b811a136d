#pragma once

namespace precept::detail {

template <class Signature>
class Callback;

/// A parameter that takes any lambda, as C++26's std::function_ref does, but in constant evaluation too. A function
/// that has one is compiled once and not once for each caller, which shortens the build of all that includes a game.
///
/// It lasts only to the end of the statement that made it, so pass it on but never keep it.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
    struct Caller {
        constexpr virtual Result call(Arguments... arguments) const = 0;

    protected:
        ~Caller() = default;
    };

    template <class Function>
    struct CallerOf final : Caller {
        const Function* function = nullptr;

        constexpr Result call(Arguments... arguments) const override { return (*function)(arguments...); }
    };

public:
    /// One that is not to be called.
    constexpr Callback() = default;

    /// Constant evaluation cannot cast from `void*`, so the type is kept by a temporary, which the default makes.
    template <class Function>
    constexpr Callback(const Function& function, CallerOf<Function>&& caller = {}) : caller_(&caller) {
        caller.function = &function;
    }

    constexpr explicit operator bool() const { return caller_ != nullptr; }
    constexpr Result operator()(Arguments... arguments) const { return caller_->call(arguments...); }

private:
    const Caller* caller_ = nullptr;
};

}  // namespace precept::detail
