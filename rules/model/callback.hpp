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
    struct Target {};

    template <class Function>
    struct TargetOf : Target {
        const Function* function;

        static constexpr Result call(const Target* target, Arguments... arguments) {
            return (*static_cast<const TargetOf*>(target)->function)(arguments...);
        }
    };

public:
    /// One that is not to be called.
    constexpr Callback() = default;

    /// Constant evaluation can cast from a base class but not from `void*`. So the function's address is kept in a
    /// temporary of a derived class, which the default argument makes.
    template <class Function>
    constexpr Callback(const Function& function, TargetOf<Function>&& target = {})
        : target_(&target), call_(&target.call) {
        target.function = &function;
    }

    constexpr explicit operator bool() const { return target_ != nullptr; }
    constexpr Result operator()(Arguments... arguments) const { return call_(target_, arguments...); }

private:
    const Target* target_ = nullptr;
    Result (*call_)(const Target*, Arguments...) = nullptr;
};

}  // namespace precept::detail
