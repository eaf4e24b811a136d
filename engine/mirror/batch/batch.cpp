#include <precept/engine/mirror/batch/batch.hpp>

#include <precept/engine/compiler/machine/executable.hpp>
#include <precept/engine/mirror/batch/stepper.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace precept {
namespace detail {

/// A batch's own memory for one of its outputs.
template <class T>
class OwnBuffer {
public:
    OwnBuffer(std::string_view name, std::size_t size) : name_(name), size_(size), items_(new T[size]()) {}

    std::span<T> span() const { return {items_.get(), size_}; }

    void require_size_of(std::span<T> other) const {
        if (!other.empty() && other.size() != size_)
            throw InputError(fmt::format("the buffer for {} must hold {} items, not {}", name_, size_, other.size()));
    }

    /// Points `current` at `wanted`, or at this if that is empty, and takes the contents along.
    void redirect(std::span<T>& current, std::span<T> wanted) const {
        if (wanted.empty()) wanted = span();
        if (wanted.data() != current.data()) std::ranges::copy(current, wanted.begin());
        current = wanted;
    }

private:
    std::string_view name_;
    std::size_t size_;
    std::unique_ptr<T[]> items_;
};

}  // namespace detail

namespace {

using detail::OwnBuffer;

std::size_t checked_count(std::size_t games, const BatchOptions& options) {
    constexpr std::size_t most = std::numeric_limits<std::int32_t>::max();
    if (games == 0 || games > most)
        throw InputError(fmt::format("a batch has from 1 to {} games, not {}", most, games));
    if (options.max_plies < 1) throw InputError(fmt::format("max_plies must be at least 1, not {}", options.max_plies));
    return games;
}

}  // namespace

class Batch::Parts {
public:
    Parts(const Position& start, std::size_t count, const BatchOptions& options)
        : actions(start.game()),
          games{detail::rules_of(start.game()),
                *actions.table_,
                count,
                {detail::words_of(start).begin(), detail::words_of(start).end()},
                options.max_plies},
          observer(games.rules, games.actions.parts(), games.actions.has_steps()),
          legal_("legal", count * actions.size()),
          observations_("observations", count * observer.size()),
          turn_("turn", count),
          done_("done", count),
          truncated_("truncated", count),
          payoffs_("payoffs", count * games.rules.players),
          marks_("marks", count),
          drawn_(count),
          stepper_(make_set_stepper(games)) {
        if (start.outcome().finished()) throw InputError("a batch cannot start where the game is over");
        if (!stepper_) stepper_ = make_list_stepper(games);
        write_to({});
        reset(options.seed);
    }

    void write_to(const BatchBuffers& buffers) {
        const auto each = [&](auto visit) {
            visit(legal_, games.out.legal, buffers.legal);
            visit(observations_, games.out.observations, buffers.observations);
            visit(turn_, games.out.turn, buffers.turn);
            visit(done_, games.out.done, buffers.done);
            visit(truncated_, games.out.truncated, buffers.truncated);
            visit(payoffs_, games.out.payoffs, buffers.payoffs);
        };
        each([](const auto& own, auto&, auto wanted) { own.require_size_of(wanted); });
        each([](const auto& own, auto& current, auto wanted) { own.redirect(current, wanted); });
    }

    void reset(std::optional<std::uint64_t> seed) {
        if (seed) {
            games.random = detail::scramble(*seed);
            random_ = detail::scramble(~*seed);
        }
        restart({});
    }

    void restart(std::span<const bool> which) {
        mark(which);
        is_sound_ = false;
        for (std::size_t game = 0; game < games.count; ++game) {
            if (!games.moves(game)) continue;
            stepper_->abandon_move(game);
            games.restart(game);
        }
        settle();
        clear_results();
    }

    void step(std::span<const std::int32_t> chosen, std::span<const bool> which) {
        require_sound();
        if (chosen.size() != games.count)
            throw InputError(
                fmt::format("a step takes {} actions, one for each game, not {}", games.count, chosen.size()));
        mark(which);
        if (const std::optional<std::size_t> game = stepper_->choose(chosen))
            throw IllegalAction(*game,
                                fmt::format("game {} of the batch: {}", *game, why_illegal(*game, chosen[*game])));
        is_sound_ = false;
        try {
            stepper_->play();
        } catch (const detail::Trouble&) {
            stepper_ = make_list_stepper(games);
            settle();
            return step(chosen, which);
        }
        clear_results();
        settle();
    }

    std::span<const std::int32_t> random_actions() {
        require_sound();
        stepper_->draw_actions(random_, drawn_);
        return drawn_;
    }

    Position position_in(const std::vector<detail::Word>& all, std::size_t game) const {
        if (game >= games.count) throw InputError(fmt::format("a batch of {} has no game {}", games.count, game));
        return detail::position_from(games.actions.game(), std::span(all).subspan(game * games.words, games.words));
    }

    const Actions actions;
    detail::GamesInPlay games;
    detail::Observer observer;

private:
    void require_sound() const {
        if (!is_sound_) throw InputError("an error has left this batch in mid-step; reset it");
    }

    /// It takes a copy, since the marks may be the batch's own `done`.
    void mark(std::span<const bool> which) {
        if (!which.empty() && which.size() != games.count)
            throw InputError(
                fmt::format("there must be {} marks, one for each game, not {}", games.count, which.size()));
        std::ranges::copy(which, marks_.span().begin());
        games.moving = marks_.span().first(which.size());
    }

    void clear_results() const {
        std::ranges::fill(games.out.done, false);
        std::ranges::fill(games.out.truncated, false);
        std::ranges::fill(games.out.payoffs, 0);
    }

    void settle() {
        try {
            stepper_->settle();
        } catch (const detail::Trouble&) {
            stepper_ = make_list_stepper(games);
            stepper_->settle();
        }
        for (std::size_t game = 0; game < games.count; ++game)
            games.out.turn[game] = detail::plain::turn_of(games.position(game));
        stepper_->observe(observer);
        is_sound_ = true;
    }

    /// The rules' own reason is given where the action is a whole move, and no secret can be in it.
    std::string why_illegal(std::size_t game, int action) const {
        if (std::string objection = games.actions.objection_to(action); !objection.empty()) return objection;
        std::string text = fmt::format("action {}, {}, is not legal in this position of {}", action,
                                       detail::quote(actions.name(action)), games.actions.game().name());
        if (games.actions.has_steps() || games.rules.has_secrets) return text;
        const Decision<LegalMove> move = position_in(games.positions, game).check(actions.name(action));
        return move || move.refusal().kind == Refusal::Kind::not_a_move ? text : text + ": " + move.refusal().reason;
    }

    OwnBuffer<bool> legal_;
    OwnBuffer<std::uint8_t> observations_;
    OwnBuffer<std::int32_t> turn_;
    OwnBuffer<bool> done_;
    OwnBuffer<bool> truncated_;
    OwnBuffer<float> payoffs_;
    OwnBuffer<bool> marks_;
    std::vector<std::int32_t> drawn_;
    std::unique_ptr<detail::Stepper> stepper_;
    detail::Word random_ = 0;  // for the actions, apart from chance's, so that asking for them changes no dice
    bool is_sound_ = false;
};

Batch::Batch(const Position& start, std::size_t games, const BatchOptions& options)
    : parts_(std::make_unique<Parts>(start, checked_count(games, options), options)) {}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

const Game& Batch::game() const { return parts_->games.actions.game(); }
std::size_t Batch::size() const { return parts_->games.count; }
const Actions& Batch::actions() const { return parts_->actions; }
const BatchBuffers& Batch::buffers() const { return parts_->games.out; }
const std::vector<std::string>& Batch::features() const { return parts_->observer.features(); }
std::size_t Batch::observation_size() const { return parts_->observer.size(); }

std::vector<std::size_t> Batch::observation_shape() const {
    const Layout& layout = game().layout();
    if (layout.cells.empty()) return {features().size()};
    return {features().size(), layout.rows.size(), layout.columns.size()};
}

void Batch::write_to(const BatchBuffers& buffers) { parts_->write_to(buffers); }
void Batch::step(std::span<const std::int32_t> actions, std::span<const bool> which) { parts_->step(actions, which); }
void Batch::restart(std::span<const bool> which) { parts_->restart(which); }
std::span<const std::int32_t> Batch::random_actions() { return parts_->random_actions(); }
void Batch::reset(std::optional<std::uint64_t> seed) { parts_->reset(seed); }

Position Batch::position(std::size_t game) const { return parts_->position_in(parts_->games.positions, game); }

Position Batch::final_position(std::size_t game) const {
    if (game < size() && !done()[game]) throw InputError(fmt::format("the last step did not end game {}", game));
    return parts_->position_in(parts_->games.finals, game);
}

void Batch::observe(const Position& position, int player, std::span<std::uint8_t> into) {
    parts_->games.actions.require_own(position);
    if (player < 0 || player >= std::ssize(game().players()))
        throw InputError(fmt::format("{} has no player number {}", game().name(), player));
    if (into.size() != observation_size())
        throw InputError(fmt::format("an observation takes {} bytes, not {}", observation_size(), into.size()));
    parts_->observer.write(detail::words_of(position).data(), player, {}, into.data());
}

}  // namespace precept
