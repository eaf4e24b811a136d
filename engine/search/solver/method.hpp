#pragma once

#include <precept/engine/search/solver/findings.hpp>
#include <precept/engine/search/solver/win_search.hpp>

namespace precept::detail {

/// One way to add to the Findings. The solver's methods take turns, so each must be able to stop and go on.
class Method {
public:
    virtual ~Method() = default;

    /// Does about so much work on each thread, and says how much it did in all. It is called only while some move has
    /// no value. Throws Halted if the job must end, or LegendBroken.
    virtual std::uint64_t advance(std::uint64_t work) = 0;

    /// Whether it can add nothing more.
    virtual bool has_given_up() const { return false; }
};

/// Asks, ever deeper, whether either player wins after each move. It finds a short win at once, in any game.
std::unique_ptr<Method> make_deepening(Findings& findings, WinSearch& search);

/// Asks first who wins at all, and then how soon. It gives up if play goes on for hundreds of plies, as it does round a
/// cycle.
std::unique_ptr<Method> make_result_first(Findings& findings, WinSearch& search);

/// Has the planner find wins in a game for one, and bounds on how soon they can come. It gives up on any other game,
/// and on running out of the memory in `limits`.
std::unique_ptr<Method> make_planning(Findings& findings, const Limits& limits);

}  // namespace precept::detail
