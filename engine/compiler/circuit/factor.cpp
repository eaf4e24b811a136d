// Rules often say "this, in any of several directions", which gives a union of intersections with much in common. This
// pass flattens each union into its terms and builds it again with the common parts outside. It takes apart only gates
// that have one reader, since a gate with more must be computed anyway.
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>

#include <algorithm>
#include <map>

namespace precept::detail {
namespace {

/// Factoring takes time that grows with the square of this.
constexpr std::size_t max_union_terms = 400;

/// An intersection of wires in the new circuit, and a mask.
struct Product {
    Wires factors;
    Word mask = all_bits;
};

class Factorer {
public:
    Factorer(const Circuit& source, Circuit& target)
        : source_(source), target_(target), readers_(source.readers(source.outputs)), inner_(source.size()) {
        for (Wire wire = 0; wire < source.size(); ++wire)
            if (readers_[wire] > 0 && source[wire].gate == Gate::bit_or)
                for (const Wire operand : source.needs(wire)) inner_[operand] = is_only(operand, Gate::bit_or);
    }

    /// A whole union is rebuilt at its outermost gate. The copies of its inner gates are then left with no reader.
    Wire rewrite(Wire wire, const Wires& copies) {
        if (source_[wire].gate != Gate::bit_or || inner_[wire]) return Circuit::none;
        std::vector<Product> terms;
        for (Wires pending = {wire}; !pending.empty();) {
            const Wire next = pending.back();
            pending.pop_back();
            if (next == wire || inner_[next])
                pending.insert(pending.end(), {source_[next].operands[1], source_[next].operands[0]});
            else
                terms.push_back(product_of(next, copies));
        }
        return terms.size() > max_union_terms ? Circuit::none : unite(std::move(terms));
    }

private:
    /// Whether a wire is a gate of this kind that has a single reader.
    bool is_only(Wire wire, Gate gate) const { return source_[wire].gate == gate && readers_[wire] == 1; }

    /// Flattens one term of a union. Its factors are sorted, so that terms with the same ones share their gates.
    Product product_of(Wire term, const Wires& copies) {
        Product product;
        for (Wires pending = {term}; !pending.empty();) {
            const Wire wire = pending.back();
            pending.pop_back();
            const auto [a, b, c] = source_[wire].operands;
            if (source_.is_constant(wire)) {
                product.mask &= source_[wire].immediate;
            } else if (is_only(wire, Gate::bit_and)) {
                pending.insert(pending.end(), {b, a});
            } else if (is_only(wire, Gate::and_not)) {
                pending.push_back(a);
                product.factors.push_back(target_.bit_not(copies[b]));
            } else {
                product.factors.push_back(copies[wire]);
            }
        }
        std::sort(product.factors.begin(), product.factors.end());
        product.factors.erase(std::unique(product.factors.begin(), product.factors.end()), product.factors.end());
        return product;
    }

    Wire multiply(const Product& product) {
        Wire all = Circuit::ones;
        for (const Wire factor : product.factors) all = target_.bit_and(all, factor);
        return target_.mask(all, product.mask);
    }

    /// Takes out the factor that most terms have, and treats the terms that had it and the rest in the same way. This
    /// greedy choice need not give the fewest gates.
    Wire unite(std::vector<Product> terms) {
        Wires parts;
        for (Wire common = commonest(terms); common != Circuit::none; common = commonest(terms)) {
            std::vector<Product> with;
            std::vector<Product> without;
            for (Product& term : terms)
                (std::erase(term.factors, common) > 0 ? with : without).push_back(std::move(term));
            parts.push_back(target_.bit_and(common, unite(std::move(with))));
            terms = std::move(without);
        }
        for (const Product& term : terms) parts.push_back(multiply(term));
        return unite_shifts(parts);
    }

    /// The factor that most terms have, or none if no two terms share one.
    static Wire commonest(const std::vector<Product>& terms) {
        std::map<Wire, int> counts;
        for (const Product& term : terms)
            for (const Wire factor : term.factors) ++counts[factor];
        const auto best =
            std::max_element(counts.begin(), counts.end(), [](auto a, auto b) { return a.second < b.second; });
        return best == counts.end() || best->second < 2 ? Circuit::none : best->first;
    }

    /// Parts that are shifted alike, under the same mask or none, are united first and shifted once.
    Wire unite_shifts(const Wires& parts) {
        std::map<std::pair<int, Word>, Wire> by_shift;
        Wire all = Circuit::zero;
        for (const Wire part : parts) {
            const auto [inner, mask] = target_.split_mask(part);
            const Circuit::Element element = target_[inner];
            if (!info_of(element.gate).has(GateInfo::shifts)) {
                all = target_.bit_or(all, part);
                continue;
            }
            Wire& unshifted = by_shift[{leftward_shift(element), mask}];
            unshifted = target_.bit_or(unshifted, element.operands[0]);
        }
        for (const auto& [how, unshifted] : by_shift)
            all = target_.bit_or(all, target_.mask(target_.shift(unshifted, how.first), how.second));
        return all;
    }

    const Circuit& source_;
    Circuit& target_;
    std::vector<int> readers_;
    std::vector<bool> inner_;  // unions that are only a part of a larger one
};

}  // namespace

Circuit factor_unions(const Circuit& source) {
    Circuit target = with_inputs_of(source);
    Factorer factorer(source, target);
    target.outputs = copy_into(target, source, target.inputs(),
                               [&](Wire wire, const Wires& copies) { return factorer.rewrite(wire, copies); });
    return target;
}

}  // namespace precept::detail
