#include "settings/frames.hpp"

#include <random>
#include <set>

#include "base/error.hpp"
#include "settings/utc_time.hpp"
#include "support/program.hpp"

namespace test {
using ocean::Frames;

TEST_CASE("frame ranges read as documented") {
    CHECK(ocean::parse_frames("7") == Frames{7});
    CHECK(ocean::parse_frames("1-7x3") == Frames{1, 4, 7});
    CHECK(ocean::parse_frames(" 5, 1 ,10 - 12,11") == Frames{1, 5, 10, 11, 12});
    CHECK(ocean::parse_frames("-3--1") == Frames{-3, -2, -1});
    CHECK(ocean::parse_frames("-1-1") == Frames{-1, 0, 1});
}

TEST_CASE("faulty and oversized frame ranges are refused") {
    for (const char* text :
         {"", "-", "1-", "1,,2", "5-1", "1-9x0", "1-9x-1", "1.5", "a", "1-9:2", "1-2-3",
          "1-1000001", "2000000000", "99999999999999999999", "1-600000,700000-1300000"}) {
        CAPTURE(text);
        CHECK_THROWS_AS(ocean::parse_frames(text), ocean::InputError);
    }
}

TEST_CASE("any list of frames survives being written, and being cut into chunks") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::set<int> picked;
        for (int i = 0; i <= trial % 40; ++i) {
            picked.insert((static_cast<int>(random() % 30) - 10) * (1 + trial % 3));
        }
        const Frames frames(picked.begin(), picked.end());
        CHECK(ocean::parse_frames(ocean::format_frames(frames)) == frames);

        const int count = 1 + trial % 23;
        Frames joined;
        for (int index = 1; index <= count; ++index) {
            const Frames chunk = ocean::select_chunk(frames, index, count);
            CHECK(std::abs(std::ssize(chunk) * count - std::ssize(frames)) < count);
            joined.insert(joined.end(), chunk.begin(), chunk.end());
        }
        CHECK(joined == frames);
    }
}

TEST_CASE("a time means the same however it is spelt, and an ambiguous one is refused") {
    for (const char* text : {"2020-06-08T03:50:00Z", "2020-06-08 03:50", "2020/6/8 3:50 UTC",
                             "2020 06 08 03 50", "20200608.035000", "2020-06-08T05:50:00+02:00",
                             "2020-06-07 22:50 -0500", "202006080350"}) {
        CAPTURE(text);
        CHECK(ocean::parse_utc(text) == ocean::UtcTime(std::chrono::seconds(1591588200)));
    }
    for (const char* text : {"06/08/2020 03:50", "8.6.2020", "2020-02-30", "2020-06-08 25:00",
                             "2020-06-08 3:50 PM", "today"}) {
        CAPTURE(text);
        CHECK_FALSE(ocean::parse_utc(text).has_value());
    }
}

}  // namespace test
