#include <precept/engine/compiler/machine/tracer.hpp>

#include <bit>
#include <numeric>

namespace precept::detail {

void Tracer::trace(std::span<const Word> positions, const Visit& visit) {
    only_stage_ = -1;
    const auto start = [&] {
        entrance_.enter(positions, [&](int player, const LaneBatch& batch) { ply_->expand(player, batch); });
    };
    follow(positions.size() / executable_.program.rules.position_words, visit, std::cref(start));
}

void Tracer::trace_from(int stage, LaneBatch& positions, const Visit& visit) {
    Word* const tags = positions.column(executable_.program.layout.tag);
    std::iota(tags, tags + positions.size, 0);
    only_stage_ = stage;
    const auto start = [&] { ply_->expand(stage, positions); };
    follow(positions.size, visit, std::cref(start));
}

void Tracer::follow(std::size_t positions, const Visit& visit, const std::function<void()>& start) {
    visit_ = &visit;
    positions_ = positions;
    footprints_.clear();
    values_.clear();
    if (!ply_) {
        const auto retag = [this](int stage, const Ply::Picked& moves, std::span<Word> tags) {
            if (only_stage_ >= 0 && stage != only_stage_) return;
            for (std::size_t i = 0; i < tags.size(); ++i)
                tags[i] = record(stage, moves.parents, static_cast<int>(moves.lanes[i]), moves.codes[i]);
        };
        ply_.emplace(
            executable_, runner_,
            Ply::Hooks{.deliver = [this](int, const LaneBatch& children) { deliver(children); }, .retag = retag});
    }
    try {
        start();
        ply_->finish();
    } catch (...) {
        ply_.reset();
        throw;
    }
}

// A code has the arguments that were chosen. The others are in the parent's columns.
Word Tracer::record(int stage_index, const LaneBatch& parents, int lane, Word code) {
    const bitboard::Program& program = executable_.program;
    const bitboard::Stage& stage = program.stages[stage_index];
    const bitboard::Play& play = stage.plays[code >> stage.play_shift];
    const auto cell_in = [&](int plane) {
        int word = 0;
        while (parents.column(plane + word)[lane] == 0) ++word;
        return 64 * word + std::countr_zero(parents.column(plane + word)[lane]);
    };
    footprints_.push_back({parents.column(program.layout.tag)[lane], values_.size()});
    values_.push_back(play.action);
    int column = program.layout.carried;
    for (const Node& variable : parameters(program.rules, program.rules.actions[play.action]).first(stage.given)) {
        const bool is_cell = bitboard::is_cell(program.rules, variable);
        values_.push_back(is_cell ? cell_in(column) : static_cast<Value>(parents.column(column)[lane]));
        column += is_cell ? program.grid.words() : 1;
    }
    for (const bitboard::Field& field : play.fields)
        values_.push_back(field.lone_plane >= 0 ? cell_in(field.lone_plane) : field.value_in(code, stage.anchor_bits));
    return positions_ + footprints_.size() - 1;
}

void Tracer::deliver(const LaneBatch& children) {
    for (int lane = 0; lane < children.size; ++lane) {
        binding_.clear();
        const std::uint32_t parent = retrace(children.column(executable_.program.layout.tag)[lane]);
        (*visit_)(parent, binding_, children, lane);
    }
}

std::uint32_t Tracer::retrace(Word tag) {
    if (tag < positions_) return static_cast<std::uint32_t>(tag);
    const Footprint& footprint = footprints_[tag - positions_];
    const std::uint32_t parent = retrace(footprint.before);
    const Value* const action = &values_[footprint.first];
    binding_.insert(binding_.end(), action, action + 1 + executable_.program.rules.actions[*action].parameters.count);
    return parent;
}

}  // namespace precept::detail
