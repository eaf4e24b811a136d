// Every bundled game speaks to its players in their words, whatever they try.
#include "positions.hpp"

#include <precept/engine/mirror/pointing/pointing.hpp>

#include <algorithm>
#include <map>
#include <random>
#include <set>

using namespace precept;

namespace {

/// Conditions are quoted in brackets, and a `:best` is quoted by its name.
bool is_in_the_rules_syntax(const Refusal& refusal) {
    const bool quotes_a_rule = refusal.kind == Refusal::Kind::invariant && refusal.reason.ends_with(refusal.condition);
    return quotes_a_rule || refusal.reason.find_first_of("(?") != std::string::npos;
}

/// Plays at random, and on the way tries the mistakes that people make.
class Blunderer {
public:
    std::map<std::string, std::string> unworded;  // by reason, the moves that led to it
    int refusals = 0;

    explicit Blunderer(const Game& game) : match_(game) {}

    const Match& match() const { return match_; }

    /// Stops at the end of the game or after `plies`, and blunders at every `stride`th position.
    void play(int plies, int stride) {
        for (int ply = 0; ply < plies && !match_.outcome().finished(); ++ply) {
            const std::vector<LegalMove> moves = match_.position().legal_moves();
            seen_.push_back(any_of(moves).name());
            for (int i = 0; i < tries && ply % stride == 0; ++i) blunder(any_of(moves));
            match_.play(any_of(moves));
            record_ += match_.history().back().name() + " ";
        }
    }

    void start_again() {
        match_ = Match(match_.game());
        record_.clear();
    }

private:
    static constexpr int tries = 2;

    template <class Items>
    const typename Items::value_type& any_of(const Items& items) {
        return items[random_() % items.size()];
    }

    void blunder(const LegalMove& legal) {
        const std::string& name = legal.name();
        const std::string other = any_of(seen_);
        const std::size_t cut = random_() % name.size();
        // A move of another position, half a move, two halves, and a move with one letter from elsewhere.
        for (const std::string& text :
             {other, name.substr(0, cut), name.substr(0, cut) + other.substr(std::min(cut, other.size())),
              std::string(name).replace(cut, 1, 1, any_of(other))})
            hear(match_.position().check(text), text);

        std::vector<std::string> cells = legal.cells();
        if (cells.empty()) return;
        cells[random_() % cells.size()] = any_of(match_.game().layout().cells).name;
        hear(check_cells(match_.position(), cells), "pointing at " + cells.front() + " and " + cells.back());
    }

    void hear(const Decision<LegalMove>& decision, const std::string& attempt) {
        if (decision) return;
        const Refusal& refusal = decision.refusal();
        refusals += refusal.kind == Refusal::Kind::precondition || refusal.kind == Refusal::Kind::invariant;
        if (is_in_the_rules_syntax(refusal)) unworded.emplace(refusal.reason, record_ + "then " + attempt);
    }

    Match match_;
    std::string record_;
    std::vector<std::string> seen_;
    std::mt19937 random_;
};

}  // namespace

TEST_CASE("every bundled game has a title and says how to play") {
    std::set<std::string> titles;
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        const Game& game = bundled_game(name);
        CHECK(game.title() != name);
        CHECK(titles.insert(game.title()).second);
        CHECK(game.about().ends_with('.'));
    }
}

TEST_CASE("no bundled game answers a wrong move in the rules' syntax") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        Blunderer player(bundled_game(name));
        for (const int stride : {1, 3}) {
            player.play(30 * stride, stride);
            if (const auto ending = player.match().position().ending()) CHECK_FALSE(ending->sentence.empty());
            player.start_again();
        }
        CHECK((player.refusals > 0 || name == "rps"));  // where every sign is always legal
        for (const auto& found : player.unworded) FAIL_CHECK(found.second << ": " << found.first);
    }
}

TEST_CASE("the test of wrong moves notices a game that has no words") {
    Blunderer player(Game::parse(R"((define (game bare) (:players a b) (:predicates (used ?n - (range 1 9)))
        (:action use :parameters (?n - (range 1 9)) :notation (?n) :precondition (not (used ?n)) :effect (used ?n))))"));
    player.play(9, 1);
    CHECK_FALSE(player.unworded.empty());
}

TEST_CASE("mistakes in chess's own notation are answered in words") {
    for (const char* before :
         {"", "e4 f5 Qh5", "e4 e5 Nf3 d5 Bb5 c6 Ke2 Bg4 h4 a5 h5 g5", "a4 b5 axb5 a6 bxa6 Bb7 axb7 e5"}) {
        const Position position = position_after("chess", before);
        for (const std::string start : {"", "K", "Q", "R", "B", "N", "P", "ex", "bx", "Nb", "R1", "Ng1", "Qe1"})
            for (const char* end : {"a3", "e4", "d5", "g6", "f1", "b8", "a8=Q", "c8=K", "e5=Q"})
                if (const auto move = position.check(start + end); !move)
                    CHECK_MESSAGE(!is_in_the_rules_syntax(move.refusal()), before, ": ", move.refusal().message());
        for (const char* castling : {"O-O", "O-O-O", "e1g1", "e1c1", "e8g8", "e1h1"})
            CHECK_MESSAGE(!is_in_the_rules_syntax(position.check(castling).refusal()), before, ": ", castling);
    }
}
