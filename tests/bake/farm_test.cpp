// What happens to bakes on a farm: they are split, run twice, killed, and starved of disk.
#include <random>
#include <thread>

#include "bake/plan.hpp"
#include "platform/resource_limits.hpp"
#include "support/background_process.hpp"

namespace test {

TEST_CASE("chunks, doubled tasks and other maps, all at once, give the bytes of one process") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 64 -f 1-31 --set sea.wind_speed=15";
    sandbox.run_checked(command + " -o single --maps displacement,normal,foam");
    const ProcessResult result = sandbox.run_shell(fmt::format(R"(
        for chunk in 1 2 3 3; do for maps in displacement normal,foam; do
            ("$OCEAN_BAKE" {} -o shared -q --chunk $chunk/3 --maps $maps || echo failed) &
        done; done; wait)",
                                                               command));
    CHECK_MESSAGE(result.out.empty(), result.err);
    CHECK((sandbox.read_directory("shared") == sandbox.read_directory("single")));
    CHECK(contains(sandbox.run_checked("phillips -f 1-2 --chunk 9/9").out, "no frames"));
}

TEST_CASE("100 kills never leave a broken frame, and the resumed bake is the undisturbed one") {
    const Sandbox sandbox;
    const std::string command =
        "phillips -r 256 -f 1-40 --maps displacement,foam --set foam.lifetime=0.5 --set "
        "output.compression=none";
    sandbox.run_checked(command + " -o calm");
    const auto reference = sandbox.read_directory("calm");
    fs::create_directory(sandbox.get_path("killed"));
    std::mt19937 random(11);
    int temporary_count = 0;
    for (int kill_count = 0; kill_count < 100;) {
        BackgroundProcess task(
            sandbox, command + " -o killed" + (kill_count % 3 == 0 ? " --overwrite" : ""));
        if (kill_count % 10 != 1) task.wait_for_output("%\nProgress: ");
        // Foam warms up after the first file, and writes nothing meanwhile.
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 90000));
        if (!WIFSIGNALED(task.wait_for_exit(SIGKILL))) {
            for (int frame = 1; frame <= 40; ++frame) {
                fs::remove(sandbox.get_path(fmt::format("killed/displacement.{:04}.exr", frame)));
            }
            continue;
        }
        ++kill_count;
        for (const auto& file : sandbox.read_directory("killed")) {
            if (reference.contains(file.first)) {
                REQUIRE_MESSAGE((file.second == reference.at(file.first)), file.first);
            } else {
                CHECK(file.first.ends_with(".tmp"));
                ++temporary_count;
            }
        }
    }
    CHECK(temporary_count > 0);
    sandbox.run_checked(command + " -o killed");
    CHECK((sandbox.read_directory("killed") == reference));
}

TEST_CASE("SIGINT and SIGTERM leave no temporary file, and end the process by the signal") {
    const Sandbox sandbox;
    for (int trial = 0; trial < 6; ++trial) {
        const int signal = trial % 2 == 0 ? SIGINT : SIGTERM;
        BackgroundProcess task(sandbox, "phillips -r 256 -f 1-2000 -o out --overwrite");
        task.wait_for_output("Progress: 1%");
        const int status = task.wait_for_exit(signal);
        CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
        CHECK_FALSE(contains(task.get_output(), "Error"));
        for (const auto& entry : fs::directory_iterator(sandbox.get_path("out"))) {
            CHECK(entry.path().extension() != ".tmp");
        }
    }
}

TEST_CASE(
    "a file that cannot grow past its header, its middle or its last byte is exit 4, and nothing "
    "is lost") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 256 -o out --set output.compression=none";
    sandbox.run_checked(command + " -f 1-2");
    const auto before = sandbox.read_directory("out");
    const std::size_t size = before.at("displacement.0002.exr").size();
    for (const std::size_t limit : {std::size_t{100}, size / 2, size - 1}) {
        BackgroundProcess task(sandbox, command + " -f 2 --overwrite", limit);
        const int status = task.wait_for_exit();
        CHECK_MESSAGE((WIFEXITED(status) && WEXITSTATUS(status) == 4), task.get_output());
        CHECK(contains(task.get_output(), "displacement.0002.exr"));
        CHECK((sandbox.read_directory("out") == before));
    }
}

TEST_CASE(
    "a log that is closed, from the start or midway, harms neither the frames nor the status") {
    const Sandbox sandbox;
    const std::string command =
        "phillips -r 64 -f 1-38 --maps displacement,jacobian --progress json";
    sandbox.run_checked(command + " -o logged");
    for (const char* log : {"2>&-", "--threads 20 <&- >&- 2>&-", "2>&1 | head -1"}) {
        CHECK(sandbox
                  .run_shell(fmt::format(
                      "set -o pipefail; rm -rf out; \"$OCEAN_BAKE\" {} -o out {}", command, log))
                  .status == 0);
        CHECK((sandbox.read_directory("out") == sandbox.read_directory("logged")));
    }
}

TEST_CASE("a bake fails if a frame of other settings appears while it runs") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 128 -o other -f 0 --set seed=2");
    BackgroundProcess task(sandbox, "phillips -r 128 -o out -f 1-1500");
    task.wait_for_output("Progress: 0%");
    fs::copy(sandbox.get_path("other/displacement.0000.exr"), sandbox.get_path("out"));
    const int status = task.wait_for_exit();
    CHECK(WEXITSTATUS(status) == 1);
    CHECK(contains(task.get_output(), "Another job"));
}

TEST_CASE("a job that wakes to find another sea in its directory stops, and changes nothing") {
    for (const char* flags : {"--threads 1", "--threads 1 --overwrite"}) {
        for (const char* frames : {"1-400", "1-3"}) {
            const Sandbox sandbox;
            BackgroundProcess task(sandbox,
                                   fmt::format("phillips -r 128 -o out -f 1-400 {}", flags));
            task.wait_for_output("Progress: 1%");
            task.send_signal(SIGSTOP);
            sandbox.run_checked(
                fmt::format("phillips -r 128 -o out --overwrite --set seed=2 -f {}", frames));
            sandbox.run_shell("rm -f out/.*.tmp");
            const auto before = sandbox.read_directory("out");
            CHECK(WEXITSTATUS(task.wait_for_exit(SIGCONT)) == 1);
            CHECK(contains(task.get_output(), "Another job"));
            CHECK((sandbox.read_directory("out") == before));
        }
    }
}

TEST_CASE("frames that are deleted during a bake fail it") {
    const Sandbox sandbox;
    BackgroundProcess task(sandbox, "phillips -r 128 -o out -f 1-600 --threads 1");
    task.wait_for_output("Progress: 2%");
    task.send_signal(SIGSTOP);
    sandbox.run_shell("rm out/*.000[2-4].exr");
    CHECK(WEXITSTATUS(task.wait_for_exit(SIGCONT)) == 1);
    CHECK(contains(task.get_output(), "frames 2-4 were deleted"));
}

TEST_CASE("a bake too large for the disk is refused before it starts") {
    const Sandbox sandbox;
    const ProcessResult result = sandbox.run(
        "phillips -o out -f 1-1000000 --maps displacement,velocity --set tile.size=[900,170,37] "
        "--set output.compression=none");
    CHECK(result.status == 4);
    CHECK(contains(result.err, "TB"));
    CHECK_FALSE(fs::exists(sandbox.get_path("out")));
}

TEST_CASE("each farm's progress runs from 0 to 100 in its own form") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 128 --set tile.size=300 -f 1-2 --overwrite -q ";
    CHECK(sandbox.run_checked(command + "--progress deadline").err ==
          "Progress: 0%\nProgress: 50%\nProgress: 100%\n");
    CHECK(
        sandbox.run_checked(command + "--progress houdini").err.ends_with("\nALF_PROGRESS 100%\n"));
    CHECK(
        sandbox.run_checked(command + "--progress tractor").err.ends_with("\nTR_PROGRESS 100%\n"));
    CHECK(sandbox.run_checked(command + "--progress openjd")
              .err.ends_with("\nopenjd_progress: 100\n"));
    const ProcessResult quiet = sandbox.run_checked(command);
    CHECK((quiet.out + quiet.err).empty());

    std::istringstream lines(
        sandbox.run_checked(command + "--progress json --set sea.fetch=9").err);
    std::string events;
    for (std::string line; std::getline(lines, line);) {
        events += Json::parse(line)["event"].get<std::string>() + " ";
    }
    CHECK(events == "warning start progress progress done ");
}

TEST_CASE("the default thread count and memory respect cgroups and the scheduler") {
    const Sandbox sandbox;
    sandbox.write_file("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
    sandbox.write_file("proc/self/cgroup", "0::/farm/job\n");
    sandbox.write_file("sys/fs/cgroup/farm/job/cpu.max", "max 100000\n");
    CHECK(ocean::count_allowed_cpus(sandbox.get_path("")) == ocean::count_affinity_cpus());
    CHECK(ocean::get_allowed_memory(sandbox.get_path("")) == 8000 * 1024);

    setenv("SLURM_CPUS_PER_TASK", "1", 1);
    CHECK(ocean::count_allowed_cpus(sandbox.get_path("")) == 1);
    unsetenv("SLURM_CPUS_PER_TASK");
    sandbox.write_file("sys/fs/cgroup/farm/cpu.max", "50000 100000\n");
    sandbox.write_file("sys/fs/cgroup/farm/memory.max", "4000\n");
    CHECK(ocean::count_allowed_cpus(sandbox.get_path("")) == 1);
    CHECK(ocean::get_allowed_memory(sandbox.get_path("")) == 4000);

    sandbox.write_file("proc/self/cgroup", "3:cpu,cpuacct:/job\n");
    sandbox.write_file("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
    sandbox.write_file("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    CHECK(ocean::count_allowed_cpus(sandbox.get_path("")) == 1);
}

TEST_CASE("a bake stays within its threads and memory, however they are spent") {
    const auto load = [](int resolution) {
        ocean::Settings settings;
        settings.resolutions = {resolution};
        const ocean::OceanScene scene{settings, ocean::Sea(settings)};
        const ocean::BakeDescriptor identity = scene.make_descriptor();
        return ocean::Workload(scene, {identity.sequences.data()});
    };
    for (int budget = 2; budget < 64; ++budget) {
        CHECK(ocean::plan_threads(load(1024), 1000, {budget, 64, 1e12}).worker_count == budget);
        for (const auto& [frames, memory] : {std::pair(1, 1e12), {1000, 1e8}}) {
            const ocean::ThreadPlan plan =
                ocean::plan_threads(load(1024), frames, {budget, 64, memory});
            CHECK(plan.worker_count == 1);
            CHECK(plan.shader_threads + plan.encoder_threads == budget);
        }
    }
    CHECK(ocean::plan_threads(load(16), 1000, {64, 64, 2e9}).worker_count == 1);
    CHECK(ocean::plan_threads(load(4096), 1000, {8, 8, 1e12}).worker_count == 1);
}

}  // namespace test
