#include "output/deflate.hpp"

#include <doctest/doctest.h>
#include <zlib.h>

#include <array>
#include <atomic>
#include <latch>
#include <random>
#include <thread>
#include <vector>

namespace test {

namespace {

using ByteString = std::vector<std::uint8_t>;

// With so few letters, every short string comes again, so each choice of a match shows.
ByteString make_repetitive(std::size_t size, std::mt19937& random) {
    ByteString bytes(size);
    const std::array letters{random(), random(), random()};
    for (std::uint8_t& byte : bytes) byte = letters.at(random() % letters.size());
    return bytes;
}

ByteString compress_bytes(ByteString bytes, std::size_t capacity,
                          ocean::Deflater::Order order = ocean::Deflater::Order::mixed) {
    ByteString out(capacity);
    out.resize(ocean::Deflater().compress(bytes, order, out));
    return out;
}

}  // namespace

TEST_CASE("compressed bytes depend neither on a thread's addresses nor on its earlier work") {
    std::mt19937 random(11);
    std::vector<ByteString> inputs;
    std::vector<ByteString> expected;
    for (int i = 0; i < 500; ++i) {
        inputs.push_back(make_repetitive(256 + random() % 256, random));
        expected.push_back(compress_bytes(inputs.back(), 1024));
        REQUIRE_FALSE(expected.back().empty());
    }
    constexpr int count = 32;
    std::atomic<int> differences = 0;
    // Threads that live at once have their stacks in different places.
    std::latch all_started(count);
    std::vector<std::jthread> threads(count);
    for (std::size_t start = 0; start < count; ++start) {
        threads[start] = std::jthread([&, start] {
            all_started.arrive_and_wait();
            for (std::size_t i = 0; i < inputs.size(); ++i) {
                const std::size_t input = (start + i) % inputs.size();
                if (compress_bytes(inputs[input], 1024) != expected[input]) ++differences;
            }
        });
    }
    threads.clear();
    CHECK(differences.load() == 0);
}

TEST_CASE("a stream is whole or refused, however little room it has") {
    std::mt19937 random(12);
    using enum ocean::Deflater::Order;
    // Long halves are coded without a search for matches.
    for (const auto& [size, order] : {std::pair(500UL, mixed),
                                      {3000, mixed},
                                      {200000, mixed},
                                      {5000, halves},
                                      {200000, halves}}) {
        const ByteString bytes = make_repetitive(size, random);
        const std::size_t needed = compress_bytes(bytes, size, order).size();
        REQUIRE(needed > 64);
        for (std::size_t capacity = needed - 40; capacity < needed + 40; ++capacity) {
            CAPTURE(capacity);
            const ByteString stream = compress_bytes(bytes, capacity, order);
            if (stream.empty()) {
                CHECK(capacity < needed + (order == mixed ? 16 : 40));
                continue;
            }
            ByteString actual(size);
            uLongf length = size;
            REQUIRE(uncompress(actual.data(), &length, stream.data(), stream.size()) == Z_OK);
            CHECK(actual == bytes);
        }
    }
}

}  // namespace test
