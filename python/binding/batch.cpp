// Arrays cross as plain buffers, so that one build serves every version of NumPy.
#include <precept/batch.hpp>

#include <mutex>

#include "binding.hpp"

namespace precept::python {
namespace {

/// A contiguous array, which cannot move while this lasts.
template <class T>
class Borrowed {
public:
    explicit Borrowed(const py::handle& array) {
        if (array.is_none()) return;
        const int flags = PyBUF_C_CONTIGUOUS | (std::is_const_v<T> ? 0 : PyBUF_WRITABLE);
        if (PyObject_GetBuffer(array.ptr(), &view_, flags) != 0) throw py::error_already_set();
    }
    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;
    ~Borrowed() { PyBuffer_Release(&view_); }

    std::span<T> span() const { return {static_cast<T*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(T)}; }

private:
    Py_buffer view_ = {};
};

struct Outputs {
    Borrowed<bool> legal;
    Borrowed<std::uint8_t> observations;
    Borrowed<std::int32_t> turn;
    Borrowed<bool> done;
    Borrowed<bool> truncated;
    Borrowed<float> payoffs;

    explicit Outputs(const py::args& arrays)
        : legal(arrays[0]),
          observations(arrays[1]),
          turn(arrays[2]),
          done(arrays[3]),
          truncated(arrays[4]),
          payoffs(arrays[5]) {}
};

/// A Batch that Python's threads take turns at, while the interpreter runs the others.
class SharedBatch {
public:
    SharedBatch(const Position& start, std::size_t games, std::uint64_t seed, int max_plies)
        : batch_(start, games, {seed, max_plies}) {}

    const Batch& unchanging() const { return batch_; }

    template <class Call>
    auto use(Call call) {
        const py::gil_scoped_release unlocked;
        const std::scoped_lock lock(using_);
        return call(batch_);
    }

    void write_to(const py::args& arrays) {
        auto to = std::make_unique<Outputs>(arrays);
        use([&](Batch& batch) {
            batch.write_to({to->legal.span(), to->observations.span(), to->turn.span(), to->done.span(),
                            to->truncated.span(), to->payoffs.span()});
        });
        outputs_ = std::move(to);
    }

private:
    std::unique_ptr<Outputs> outputs_;
    Batch batch_;
    std::mutex using_;
};

}  // namespace

void bind_batch(py::module_& module) {
    py::class_<Actions>(module, "Actions", "Fixed numbers, from 0, for all that the players of a game can choose.")
        .def(py::init<const Game&>(), "game"_a, Unlocked())
        .def("__len__", &Actions::size)
        .def("name", &Actions::name, "number"_a, "What the action adds to a move's name, such as e2e4.")
        .def("number", &Actions::number, "name"_a, "The number of the action with this name.")
        .def("numbers", &Actions::numbers, "position"_a,
             "For each of a position's legal moves, the actions that make it.");

    py::class_<SharedBatch>(module, "Batch")
        .def(py::init([](const Position& start, std::size_t games, std::uint64_t seed, int max_plies) {
            const py::gil_scoped_release unlocked;
            return std::make_unique<SharedBatch>(start, games, seed, max_plies);
        }))
        .def("actions", [](const SharedBatch& self) { return self.unchanging().actions(); })
        .def("features", [](const SharedBatch& self) { return self.unchanging().features(); })
        .def("observation_shape", [](const SharedBatch& self) { return self.unchanging().observation_shape(); })
        .def("write_to", &SharedBatch::write_to)
        .def("step",
             [](SharedBatch& self, py::handle actions, py::handle which) {
                 const Borrowed<const std::int32_t> chosen(actions);
                 const Borrowed<const bool> marks(which);
                 self.use([&](Batch& batch) { batch.step(chosen.span(), marks.span()); });
             })
        .def("random_actions",
             [](SharedBatch& self, py::handle into) {
                 const Borrowed<std::int32_t> actions(into);
                 if (actions.span().size() != self.unchanging().size())
                     throw InputError("there must be room for each game");
                 self.use([&](Batch& batch) { std::ranges::copy(batch.random_actions(), actions.span().begin()); });
             })
        .def("reset", [](SharedBatch& self,
                         std::optional<std::uint64_t> seed) { self.use([&](Batch& batch) { batch.reset(seed); }); })
        .def("restart",
             [](SharedBatch& self, py::handle which) {
                 const Borrowed<const bool> marks(which);
                 self.use([&](Batch& batch) { batch.restart(marks.span()); });
             })
        .def("position", [](SharedBatch& self,
                            std::size_t game) { return self.use([&](Batch& batch) { return batch.position(game); }); })
        .def("final_position",
             [](SharedBatch& self, std::size_t game) {
                 return self.use([&](Batch& batch) { return batch.final_position(game); });
             })
        .def("observe", [](SharedBatch& self, const Position& position, int player, py::handle into) {
            const Borrowed<std::uint8_t> bytes(into);
            self.use([&](Batch& batch) { batch.observe(position, player, bytes.span()); });
        });
}

}  // namespace precept::python
