// Values at the centres of a grid's cells, row by row from its +V edge.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

namespace ocean {

template <class T>
struct Raster {
    Raster() = default;
    Raster(int columns, int rows, T value = {})
        : width(columns), height(rows), values(std::size_t{1} * columns * rows, value) {}

    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
    T& operator()(int x, int y) { return values[std::size_t{1} * y * width + x]; }
    /// Coordinates are clamped to the edges.
    const T& at(int x, int y) const {
        return values[std::size_t{1} * std::clamp(y, 0, height - 1) * width +
                      std::clamp(x, 0, width - 1)];
    }
    T sample_bilinear(double x, double y) const {
        const int i = static_cast<int>(std::floor(std::clamp(x, -1.0, 1.0 * width)));
        const int j = static_cast<int>(std::floor(std::clamp(y, -1.0, 1.0 * height)));
        const auto s = static_cast<float>(std::clamp(x - i, 0.0, 1.0));
        const auto t = static_cast<float>(std::clamp(y - j, 0.0, 1.0));
        return (1 - t) * ((1 - s) * at(i, j) + s * at(i + 1, j)) +
               t * ((1 - s) * at(i, j + 1) + s * at(i + 1, j + 1));
    }

    template <class Function>
    void for_each_cell(const Function& visit) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) visit(x, y, (*this)(x, y));
        }
    }

    /// A square of `count` cells whose cell i lies at `first + i * step` of this one, on both axes.
    /// Catmull-Rom interpolation keeps the gradient continuous.
    Raster resample_cubic(int count, double first, double step) const {
        Raster source = *this;
        // Each pass resamples the rows and transposes.
        for (int pass = 0; pass < 2; ++pass) {
            Raster result(source.height, count);
            for (int i = 0; i < count; ++i) {
                const int x = static_cast<int>(std::floor(first + i * step));
                const auto t = static_cast<float>(first + i * step - x);
                const std::array weights{t * (t * (2 - t) - 1) / 2, 1 + t * t * (3 * t - 5) / 2,
                                         t * (1 + t * (4 - 3 * t)) / 2, t * t * (t - 1) / 2};
                for (int y = 0; y < source.height; ++y) {
                    for (int tap = 0; tap < 4; ++tap)
                        result(y, i) += weights[tap] * source.at(x + tap - 1, y);
                }
            }
            source = std::move(result);
        }
        return source;
    }

    /// A breadth-first flood fill from (x, y). `claim` returns true for a cell that belongs to the
    /// region, and at most once for each.
    template <class Function>
    void flood_fill(int x, int y, const Function& claim) const {
        std::queue<std::pair<int, int>> pending;
        if (claim(x, y)) pending.emplace(x, y);
        for (; !pending.empty(); pending.pop()) {
            std::tie(x, y) = pending.front();
            for (const auto& [i, j] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                if (contains(i, j) && claim(i, j)) pending.emplace(i, j);
            }
        }
    }

    /// Lowers values until none exceeds a neighbour's by more than `step` per cell of distance.
    void limit_slope(T step) {
        const T diagonal = step * std::numbers::sqrt2_v<T>;
        for (const int direction : {1, -1}) {
            for (int y = direction > 0 ? 0 : height - 1; contains(0, y); y += direction) {
                for (int x = direction > 0 ? 0 : width - 1; contains(x, y); x += direction) {
                    (*this)(x, y) = std::min(
                        {at(x, y), at(x - direction, y) + step, at(x, y - direction) + step,
                         at(x - 1, y - direction) + diagonal, at(x + 1, y - direction) + diagonal});
                }
            }
        }
    }

    /// Sets each unknown cell to the mean of its known neighbours, up to `ring_count` cells
    /// outwards.
    void extrapolate(Raster<char> known, int ring_count) {
        std::vector<std::pair<int, int>> ring;
        const auto for_each_neighbour = [&](int x, int y, const auto& visit) {
            for (const auto& [i, j] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                if (contains(i, j)) visit(i, j);
            }
        };
        constexpr char queued = 2;
        const auto enqueue = [&](int i, int j) {
            if (known(i, j) != 0) return;
            known(i, j) = queued;
            ring.emplace_back(i, j);
        };
        known.for_each_cell([&](int x, int y, char state) {
            if (state == 1) for_each_neighbour(x, y, enqueue);
        });
        for (; ring_count > 0 && !ring.empty(); --ring_count) {
            const auto last = std::exchange(ring, {});
            for (const auto& cell : last) {
                T sum{};
                float count = 0;
                for_each_neighbour(cell.first, cell.second, [&](int i, int j) {
                    if (known(i, j) != 1) return;
                    sum += (*this)(i, j);
                    ++count;
                });
                (*this)(cell.first, cell.second) = sum / count;
            }
            for (const auto& [x, y] : last) known(x, y) = 1;
            for (const auto& [x, y] : last) for_each_neighbour(x, y, enqueue);
        }
    }

    /// Averages each `open` cell with its `open` neighbours, `iteration_count` times.
    void diffuse(const Raster<char>& open, int iteration_count) {
        for (Raster previous; iteration_count > 0; --iteration_count) {
            previous = *this;
            for_each_cell([&](int x, int y, T& value) {
                if (open.at(x, y) == 0) return;
                const auto flow = [&](int i, int j) {
                    return open.at(i, j) != 0 ? previous.at(i, j) - value : T{};
                };
                value += 0.2F * (flow(x - 1, y) + flow(x + 1, y) + flow(x, y - 1) + flow(x, y + 1));
            });
        }
    }

    int width = 0;
    int height = 0;
    std::vector<T> values;
};

}  // namespace ocean
