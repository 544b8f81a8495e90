// What only happens in software, on two cores or more.
#include <csignal>

#include "platform/resource_limits.hpp"
#include "support/program.hpp"

namespace test {

TEST_CASE("two workers write the bytes that one thread does") {
    Sandbox sandbox;
    if (ocean::count_affinity_cpus() < 2 ||
        !contains(sandbox.run_checked("devices").out, "  software  ")) {
        skip_suite("there is one core, or no software device");
    }
    for (const std::string maps : {"displacement,height", "normal,foam"}) {
        for (const int threads : {1, 2}) {
            const ProcessResult result = sandbox.run_checked(
                fmt::format("phillips -r 64 --set sea.wind_speed=15 -f 1-45 --maps {0} "
                            "--threads {1} -o {0}{1} --device software --progress json",
                            maps, threads));
            CHECK(contains(result.err, fmt::format("\"processes\":{}", threads)));
        }
        CHECK((sandbox.read_directory(maps + "1") == sandbox.read_directory(maps + "2")));
    }
}

TEST_CASE("a worker that is killed fails the bake, and a bake that is killed leaves no worker") {
    const Sandbox sandbox;
    const std::string start =
        R"sh(rm -rf out; "$OCEAN_BAKE" phillips -r 128 -f 1-90000 -o out -q --threads 2 --device software &
        until [ -e out/displacement.0002.exr ] || ! kill -0 $!; do sleep 0.01; done
        worker=$(cat /proc/$!/task/*/children)
        [ -n "$worker" ] || { kill $!; exit 77; }
    )sh";
    CHECK(sandbox.run_shell(start + "kill -STOP $worker; kill $!; wait $!").status ==
          128 + SIGTERM);
    CHECK(sandbox.run_shell("ls -a out | grep -c -e tmp -e ocean.json").out == "1\n");
    const ProcessResult orphaned = sandbox.run_shell(start + "kill -9 $worker; wait $!");
    CHECK(orphaned.status == 1);
    CHECK(contains(orphaned.err, "processes died"));
    CHECK(sandbox
              .run_shell(start +
                         R"sh(kill -9 $!; sleep 1; ! grep -qv ' Z ' "/proc/${worker% }/stat")sh")
              .status == 0);
}

TEST_CASE("--threads 1 starts no llvmpipe workers") {
    const Sandbox sandbox;
    const auto workers = [&](int threads) {
        return sandbox
            .run_shell(fmt::format(
                R"sh(rm -rf out; "$OCEAN_BAKE" phillips -r 4096 -f 1-99 -o out -q --threads {} --device software &
            while [ ! -e out/ocean.json ] && kill -0 $!; do sleep 0.01; done
            grep -q ocean-bake /proc/$!/comm && cat /proc/$!/task/*/comm | grep -c llvmpipe; kill $!; wait)sh",
                threads))
            .out;
    };
    CHECK(workers(1) == "0\n");
    CHECK(std::stoi(workers(3)) >= 2);
}

}  // namespace test
