// Stockfish is given a position and one move, and lists the legal replies. So it checks effects as well as moves.
#include <doctest/doctest.h>
#include <unistd.h>

#include "chess/chess.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>

namespace precept::tests {
namespace {

struct Sample {
    std::string question;  // in UCI's words
    Position position;
};

Sample sample_after(const LegalMove& move) {
    return {"position fen " + to_fen(Match(move.from())) + " moves " + move.name(), move.apply()};
}

std::vector<std::vector<std::string>> stockfish_moves(const std::vector<Sample>& samples) {
    const auto path = std::filesystem::temp_directory_path() / ("precept-stockfish-" + std::to_string(getpid()));
    {
        std::ofstream script(path);
        for (const Sample& sample : samples) script << sample.question << "\ngo perft 1\n";
    }
    FILE* output = popen(("'" STOCKFISH "' < '" + path.string() + "'").c_str(), "r");
    REQUIRE(output != nullptr);
    std::vector<std::vector<std::string>> answers;
    std::vector<std::string> moves;
    for (char buffer[256]; std::fgets(buffer, sizeof buffer, output) != nullptr;) {
        const std::string_view line = buffer;
        if (line.starts_with("Nodes searched")) {
            std::sort(moves.begin(), moves.end());
            answers.push_back(moves);
            moves.clear();
        } else if (line.ends_with(": 1\n")) {
            moves.emplace_back(line.substr(0, line.find(':')));
        }
    }
    CHECK(pclose(output) == 0);
    std::filesystem::remove(path);
    return answers;
}

/// Returns the names of the actions that were among the legal moves.
std::set<std::string> compare_with_stockfish(const std::vector<Sample>& samples) {
    const auto answers = stockfish_moves(samples);
    REQUIRE(answers.size() == samples.size());
    std::set<std::string> actions;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        CAPTURE(samples[i].question);
        std::vector<std::string> names;
        for (const LegalMove& move : samples[i].position.legal_moves()) {
            names.push_back(move.name());
            actions.insert(move.actions().front().name);
        }
        CHECK(names == answers[i]);
        CHECK(samples[i].position.faults().empty());
    }
    return actions;
}

/// A white pawn at home, a black one that could take it en passant, the kings, and a few pieces to pin and check.
std::string en_passant_puzzle(std::mt19937& random, int file) {
    std::string cells(64, '1');
    for (const char piece : std::string_view("QRBRBNpPrb")) {
        if (random() % 2 == 0) cells[8 + random() % 48] = piece;
    }
    cells[random() % 64] = 'K';
    cells[random() % 64] = 'k';
    cells[48 + file] = 'P';
    cells[32 + (file == 0 || (file < 7 && random() % 2 == 0) ? file + 1 : file - 1)] = 'p';
    std::string fen;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i > 0 && i % 8 == 0) fen += '/';
        if (cells[i] == '1' && i % 8 > 0 && cells[i - 1] == '1') {
            ++fen.back();
        } else {
            fen += cells[i];
        }
    }
    return fen + " w - -";
}

TEST_CASE("legal moves are Stockfish's in random games") {
    std::mt19937 random(1);
    std::vector<Sample> samples;
    for (std::size_t game = 0; samples.size() < 2000; ++game) {
        Position position = from_fen(chess(), landmarks[game % std::size(landmarks)].fen).position();
        for (int ply = 0; ply < 80 && !position.outcome().finished(); ++ply) {
            const auto moves = position.legal_moves();
            samples.push_back(sample_after(moves[random() % moves.size()]));
            position = samples.back().position;
        }
    }
    CHECK(compare_with_stockfish(samples).size() == 7);
}

TEST_CASE("legal moves are Stockfish's where en passant may be pinned") {
    std::mt19937 random(2);
    std::vector<Sample> samples;
    int forbidden = 0;
    while (samples.size() < 1000) {
        const int file = static_cast<int>(random() % 8);
        const Position position = from_fen(chess(), en_passant_puzzle(random, file), {.unchecked = true}).position();
        if (!position.faults().empty()) continue;
        const char letter = static_cast<char>('a' + file);
        const auto move = position.check(std::string{letter, '2', letter, '4'});
        if (!move) continue;
        samples.push_back(sample_after(*move));
        forbidden += samples.back().position.holds({"passed", {{letter, '3'}}}) ? 0 : 1;
    }
    CHECK(compare_with_stockfish(samples).contains("en-passant"));
    CHECK(forbidden >= 10);
}

}  // namespace
}  // namespace precept::tests
