// Nothing is lost, and nothing is called whole that is not.
#include "support/program.hpp"

namespace test {

TEST_CASE("a frame that an artist has saved again is kept, in any layout") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 128 -o out -f 1-8";
    sandbox.run_checked(command);
    int frame = 0;
    for (const char* edit : {"--compression dwaa -o", "-otex", "--tile 32 32 -o",
                             "--ch R,G,B,A=1 -o", "-d half -o", "--resize 99x50 -o", "-o"}) {
        REQUIRE(sandbox
                    .run_shell(fmt::format(
                        "f=out/displacement.000{}.exr; oiiotool $f --mulc 2 {} $f", ++frame, edit))
                    .status == 0);
    }
    const auto edited = sandbox.read_directory("out");
    fs::remove(sandbox.get_path("out/displacement.0008.exr"));
    CHECK(contains(sandbox.run_checked(command).err, "changed files of frames 1-7. They are kept"));
    CHECK((sandbox.read_directory("out") == edited));
    const Json report = Json::parse(sandbox.run_expecting_error(1, "verify out --json"));
    CHECK(report["edited"] == "1-7");
    CHECK(report["rebake"] == "");

    // As a later library would save it: whole, with a compression that this one does not know.
    std::string later = edited.at("displacement.0008.exr");
    later[later.find(std::string("compression\0compression", 23)) + 28] = 99;
    sandbox.write_file("out/displacement.0008.exr", later);
    sandbox.run_expecting_error(2, command);
    CHECK((sandbox.read_file("out/displacement.0008.exr") == later));
}

TEST_CASE("a frame that a crash has left as zeros, wholly or from any point on, is baked again") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 64 -o out -f 1-5";
    sandbox.run_checked(command);
    const auto complete = sandbox.read_directory("out");
    int frame = 0;
    for (const std::size_t kept : {0, 2, 512, 4096, 45056}) {
        const std::string name = fmt::format("displacement.000{}.exr", ++frame);
        sandbox.write_file("out/" + name, complete.at(name).substr(0, kept) +
                                              std::string(complete.at(name).size() - kept, '\0'));
    }
    fs::resize_file(sandbox.get_path("out/displacement.0002.exr"), 2);
    CHECK(Json::parse(sandbox.run_expecting_error(1, "verify out --json"))["damaged"] == "1-5");
    sandbox.run_checked(command);
    CHECK((sandbox.read_directory("out") == complete));
}

TEST_CASE("a FIFO under the name of a frame or the manifest hangs nothing") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o out -f 1-2");
    sandbox.run_shell(
        "mkfifo out/displacement.0003.exr out/other.json; mkdir pipe; mkfifo pipe/ocean.json");
    CHECK(contains(sandbox.run_expecting_error(1, "verify out"), "foreign: 3"));
    CHECK(
        contains(sandbox.run_expecting_error(2, "phillips -r 16 -o out -f 1-3"), "is not a frame"));
    CHECK(contains(sandbox.run_expecting_error(2, "phillips -r 16 -o pipe -f 1"),
                   "is not a manifest"));
    sandbox.run_expecting_error(2, "verify pipe");
}

TEST_CASE("verify wants every frame that was named or asked for, and every gap that none skipped") {
    struct Case {
        std::vector<const char*> runs;
        const char* missing;
    };
    for (const Case& example : std::vector<Case>{
             {{"--set time.loop_frames=10 --chunk 1/2"}, "6-10"},
             {{"-f 1-9 --chunk 2/3"}, "1-3,7-9"},
             {{"--set time.frames=1-6 -f 2"}, "1,3-6"},
             {{"--set time.frames=1-24x2"}, ""},
             {{"--set time.frames=1-8x2 -f 1-3x2", "--set time.frames=1-8x2 -f 5-7x2"}, ""},
             {{"-f 1,5,900000000"}, ""},
             {{"-f 1-2", "-f 6-10x2"}, "3-5"},
             {{"-f 1-8 --chunk 1/2", "-f 1"}, "5-8"},
             {{"-f 1-8 --chunk 1/2", "-f 1-4 --set seed=2 --overwrite"}, ""}}) {
        const Sandbox sandbox;
        CAPTURE(std::string(example.runs.front()));
        for (const char* run : example.runs)
            sandbox.run_checked(fmt::format("phillips -r 16 -o out {}", run));
        const std::string missing = example.missing;
        CHECK(Json::parse(sandbox.run_expecting_error(missing.empty() ? 0 : 1,
                                                      "verify out --json"))["missing"] == missing);
    }
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o out -f 1-4");
    sandbox.run_shell("rm out/*.000[14].exr");
    CHECK(contains(sandbox.run_expecting_error(1, "verify out"), "missing: 1,4"));
}

TEST_CASE("--overwrite on part of a bake says which frames and maps now differ") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 16 -o out --overwrite ";
    sandbox.run_checked(command + "-f 1-60 --maps displacement,normal");
    const std::string output = sandbox.run_checked(command + "-f 11-20 --set seed=2").err;
    CHECK(contains(output, "frames 1-10,21-60 of displacement"));
    CHECK(contains(output, "frames 1-60 of normal"));
    CHECK(contains(output, "seed = 1, not 2"));
    CHECK(contains(sandbox.run_checked(command + "-f 12-20").err,
                   "frames 11 of displacement differ"));
    CHECK_FALSE(contains(sandbox.run_checked(command + "-f 11").err, "two seas"));
    sandbox.run_checked("verify out");
}

TEST_CASE("waves that 0.1.0 made differently are not mixed with new ones") {
    const Sandbox sandbox;
    for (const char* keys : {"--set sea.spectrum=pierson-moskowitz",
                             "--set sea.spectrum=tma --set sea.depth=5 --set sea.period=12"}) {
        sandbox.run_checked(fmt::format("phillips -r 16 -o out -f 1 --overwrite {}", keys));
        std::string old = sandbox.read_file("out/displacement.0001.exr");
        sandbox.write_file("out/displacement.0001.exr",
                           old.replace(old.find(",\"model\":2"), 10, 10, ' '));
        CHECK(contains(
            sandbox.run_expecting_error(2, fmt::format("phillips -r 16 -o out -f 2 {}", keys)),
            "the sea model of another release"));
    }
}

}  // namespace test
