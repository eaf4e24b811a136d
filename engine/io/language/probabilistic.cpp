// An action `flip` whose effect can turn out in two ways becomes:
//
//   (:predicates (flip-is-under-way PARAMETERS))
//   (:action flip ... :effect (and (flip-is-under-way ARGUMENTS) (turn mover)))
//   (:chance flip-1 :parameters (PARAMETERS) :notation ("flip-1") :weight W :precondition (flip-is-under-way ARGUMENTS)
//     :effect (and (not (flip-is-under-way ARGUMENTS)) (turn (next mover))) :after EFFECT)
//
// and likewise `flip-2`. The whole effect waits for chance, so all of it reads the position before the move.
#include <precept/engine/io/language/probabilistic.hpp>

#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/io/language/report.hpp>
#include <precept/rules/extending/forms.hpp>
#include <precept/rules/model/error.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace precept::detail {
namespace {

constexpr std::size_t max_ways_to_turn_out = 1000;
constexpr std::string_view misplaced_chance = "a probabilistic effect belongs in the :effect of an :action";

class ChanceWriter {
public:
    ChanceWriter(Syntax& syntax, std::span<const Source> sources)
        : syntax_(syntax), forms_{syntax}, sources_(sources) {}

    void run() {
        const int define = forms_.first(0);
        if (forms_.head(forms_.second(define)) != "game" || !has_chance(define) || declares_the_word(define)) return;
        std::vector<int> sections;
        for (const int section : forms_.from(forms_.first(define))) {
            at_ = section;
            if (forms_.head(section) == ":action" && has_chance(section))
                rewrite(section, sections);
            else if (has_chance(section))
                refuse(section, misplaced_chance);
            else
                sections.push_back(section);
        }
        at_ = define;
        const int whole = list(sections);
        syntax_.forms[0].first = whole;
    }

private:
    /// One way in which an effect turns out. Its probability is its weight over the total of all the ways.
    struct Way {
        int effect;
        std::int64_t weight;
    };
    using Ways = std::vector<Way>;

    struct Fraction {
        std::int64_t numerator = 0;
        std::int64_t denominator = 1;
    };

    [[noreturn]] void refuse(int form, std::string_view message) const {
        throw InputError(point_at(syntax_, sources_, form, message));
    }

    bool has_chance(int form) const {
        for (int item = forms_.first(form); item >= 0; item = forms_.next(item))
            if (has_chance(item)) return true;
        return forms_.head(form) == "probabilistic";
    }

    /// A file's own names shadow built-in ones.
    bool declares_the_word(int define) const {
        for (const int section : forms_.from(forms_.first(define))) {
            const std::string_view keyword = forms_.head(section);
            if (keyword == ":action" || keyword == ":step" || keyword == ":chance") {
                if (forms_.word(forms_.second(section)) == "probabilistic") return true;
                continue;
            }
            for (const int item : forms_.from(forms_.second(section)))
                if (forms_.word(forms_.name(item)) == "probabilistic") return true;
        }
        return false;
    }

    int word(const std::string& text, Form::Kind kind = Form::Kind::word) {
        Form made = syntax_.forms[at_];
        made.kind = kind;
        made.text = {syntax_.letters.size, static_cast<int>(text.size())};
        made.first = made.next = -1;
        syntax_.letters << text;
        return syntax_.forms.push(made);
    }

    int list(const std::vector<int>& items) {
        listed_ += items.size();
        if (listed_ > max_game_forms) refuse(at_, too_large_written_out());
        return forms_.list(at_, Table<int>(items.data(), static_cast<int>(items.size())));
    }

    std::int64_t product(std::int64_t a, std::int64_t b) const {
        if (a * b > std::numeric_limits<int>::max())
            refuse(at_, "these probabilities are too fine: their common denominator may be at most 2,147,483,647");
        return a * b;
    }

    void require_few_ways(int form, std::size_t ways) const {
        if (ways > max_ways_to_turn_out) refuse(form, "this effect can turn out in too many ways: the limit is 1,000");
    }

    /// `0.25`, `1/4` or `1`.
    Fraction probability(int form) const {
        std::string_view text = forms_.word(form);
        while (text.ends_with('0') && text.substr(0, text.size() - 2).find('.') != text.npos) text.remove_suffix(1);
        Fraction read;
        char mark = 0;
        bool has_digit = false;
        for (const char letter : text) {
            if (mark == 0 && (letter == '.' || (letter == '/' && has_digit))) {
                mark = letter;
                read.denominator = letter == '.' ? 1 : 0;
                continue;
            }
            has_digit = letter >= '0' && letter <= '9';
            if (!has_digit) break;
            std::int64_t& number = mark == '/' ? read.denominator : read.numerator;
            number = product(number, 10) + (letter - '0');
            if (mark == '.') read.denominator = product(read.denominator, 10);
        }
        if (!has_digit || read.denominator == 0 || read.numerator > read.denominator)
            refuse(form, "expected a probability from 0 to 1, such as 0.25 or 1/3");
        return read;
    }

    static std::int64_t total_of(const Ways& ways) {
        return std::accumulate(ways.begin(), ways.end(), std::int64_t{0},
                               [](std::int64_t sum, const Way& way) { return sum + way.weight; });
    }

    /// The ways of `(probabilistic P EFFECT...)`. Whatever probability is left over does nothing.
    Ways branches_of(int form) {
        const Table<int> items = forms_.from(forms_.second(form));
        if (items.empty() || items.size % 2 != 0)
            refuse(form, "expected probabilities and effects in turn: (probabilistic 0.5 EFFECT...)");
        std::vector<std::pair<Fraction, Ways>> branches;
        std::int64_t whole = 1;
        for (int i = 0; i < items.size; i += 2) {
            auto& [share, ways] = branches.emplace_back(probability(items[i]), ways_of(items[i + 1]));
            share.denominator = product(share.denominator, total_of(ways));
            whole = product(whole / std::gcd(whole, share.denominator), share.denominator);
        }
        Ways all;
        for (const auto& [share, ways] : branches)
            for (const Way& way : ways)
                if (share.numerator > 0)
                    all.push_back({way.effect, way.weight * share.numerator * (whole / share.denominator)});
        const std::int64_t rest = whole - total_of(all);
        if (rest < 0) refuse(form, "these probabilities add up to more than 1");
        if (rest > 0) all.push_back({list({word("and")}), rest});
        require_few_ways(form, all.size());
        std::int64_t common = 0;
        for (const Way& way : all) common = std::gcd(common, way.weight);
        for (Way& way : all) way.weight /= common;
        return all;
    }

    /// The parts of a list turn out independently, so its ways are all their combinations.
    Ways ways_of(int form) {
        if (!has_chance(form)) return {{form, 1}};
        if (forms_.head(form) == "probabilistic") return branches_of(form);
        if (forms_.head(form) == "forall")
            refuse(form,
                   "a probabilistic effect inside 'forall' is not supported; use a :chance for each binding in turn");
        std::vector<Ways> parts;
        std::size_t count = 1;
        std::int64_t whole = 1;
        for (const int item : forms_.from(forms_.first(form))) {
            const Ways& ways = parts.emplace_back(ways_of(item));
            whole = product(whole, total_of(ways));
            count *= ways.size();
            require_few_ways(form, count);
        }
        Ways all;
        for (std::size_t combination = 0; combination < count; ++combination) {
            std::vector<int> items;
            std::int64_t weight = 1;
            std::size_t stride = count;
            for (const Ways& ways : parts) {
                stride /= ways.size();
                const Way& way = ways[combination / stride % ways.size()];
                items.push_back(way.effect);
                weight *= way.weight;
            }
            all.push_back({list(items), weight});
        }
        return all;
    }

    void rewrite(int action, std::vector<int>& sections) {
        const std::string name(forms_.word(forms_.second(action)));
        std::vector<int> kept = {forms_.first(action), forms_.second(action)};
        std::vector<int> later;
        int parameters = list({});
        int effect = -1;
        for (int key = forms_.next(forms_.second(action)); key >= 0; key = forms_.next(forms_.next(key))) {
            const std::string_view keyword = forms_.word(key);
            const int value = forms_.next(key);
            if (value < 0 || has_chance(key) || (has_chance(value) && keyword != ":effect"))
                refuse(key, misplaced_chance);
            if (keyword == ":parameters") parameters = value;
            if (keyword == ":effect" && effect < 0) {
                effect = value;
                continue;
            }
            std::vector<int>& home = keyword == ":after" ? later : kept;
            home.insert(home.end(), {key, value});
        }
        if (effect < 0) refuse(action, misplaced_chance);

        std::vector<int> declared = {word(name + "-is-under-way")};
        std::vector<int> arguments = declared;
        for (const int item : forms_.from(forms_.first(parameters))) {
            declared.push_back(item);
            if (forms_.word(item).starts_with('?')) arguments.push_back(item);
        }
        const int under_way = list(arguments);
        sections.push_back(list({word(":predicates"), list(declared)}));
        kept.insert(kept.end(), {word(":effect"), list({word("and"), under_way, list({word("turn"), word("mover")})})});
        sections.push_back(list(kept));

        const int finish = list(
            {word("and"), list({word("not"), under_way}), list({word("turn"), list({word("next"), word("mover")})})});
        int number = 0;
        for (const Way& way : ways_of(effect)) {
            const std::string title = name + "-" + std::to_string(++number);
            std::vector<int> outcome = {word(":chance"), word(title), word(":parameters"), parameters};
            outcome.insert(outcome.end(), {word(":notation"), list({word(title, Form::Kind::string)})});
            outcome.insert(outcome.end(), {word(":weight"), word(std::to_string(way.weight))});
            outcome.insert(outcome.end(), {word(":precondition"), under_way, word(":effect"), finish});
            outcome.insert(outcome.end(), {word(":after"), way.effect});
            outcome.insert(outcome.end(), later.begin(), later.end());
            sections.push_back(list(outcome));
        }
    }

    Syntax& syntax_;
    extending::Forms forms_;
    std::span<const Source> sources_;
    int at_ = 0;              // the form whose place in the file new forms are given
    std::size_t listed_ = 0;  // items in the lists made so far
};

}  // namespace

void rewrite_probabilistic_effects(Syntax& syntax, std::span<const Source> sources) {
    ChanceWriter(syntax, sources).run();
}

}  // namespace precept::detail
