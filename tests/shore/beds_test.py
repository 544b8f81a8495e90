"""Reading beds from files."""

import json
import subprocess
import unittest

from shore_case import SWELL, Case

GRID = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\nNODATA_value -9999\n"
GRID += "-4 -2.5 1\n-4 -3 2\n"


class Beds(Case):
    def describe_bed(self, name, keys="", status=0, flags=()):
        """The output of `info`, which must exit with `status`."""
        result = self.run_on(f'{SWELL}[shore]\nbed = "{name}"\n{keys}', "info", *flags)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout if flags else result.stdout + result.stderr

    def get_digest(self, name, keys=""):
        return json.loads(self.describe_bed(name, keys, flags=["--json"]))["layers"][0]["digest"]

    def write_grid(self, text):
        (self.folder / "bed.asc").write_bytes(text.encode())
        return "bed.asc"

    def write_image(self, name, arguments):
        subprocess.run(["oiiotool", *arguments.split(), "-o", name], cwd=self.folder, check=True)
        return name

    def test_a_grid_as_people_save_it_is_the_clean_one(self):
        expected = self.get_digest(self.write_grid(GRID))
        for text in (
            "\ufeff" + GRID.upper().replace("\n", "\r\n\r\n"),
            GRID.replace(" ", "\t").replace(".", ","),
            GRID.replace("cellsize 50", "dx 50\ndy 50").replace(" 1\n", "\n1 "),
        ):
            self.assertEqual(self.get_digest(self.write_grid(text)), expected)
        depths = self.write_grid(GRID.split("-4")[0] + "4 2.5 -1 4 3 -2")
        self.assertEqual(self.get_digest(depths, "scale = -1"), expected)
        self.assertNotEqual(self.get_digest(self.write_grid(GRID.replace("-3", "-2"))), expected)

    def test_faults_name_their_cause(self):
        for text, status, message in (
            (GRID.replace("-3", "-9999"), 0, "no data in 17%"),
            (GRID.replace("-", ""), 2, "shore.scale = -1"),
            (GRID.replace("cellsize 50", "cellsize 0.0008"), 2, "degrees, not metres"),
            (GRID[:-3], 2, "ends in row 2"),
            (GRID.replace("cellsize 50", "cellsize 9000"), 2, "can be at most"),
            ("II*\0", 2, "gdal_translate -of AAIGrid"),
        ):
            with self.subTest(message):
                self.assertIn(message, self.describe_bed(self.write_grid(text), status=status))

    def test_images(self):
        for name, depth, keys, status, message in (
            ("a.exr", "float", "size = 90\nlevel = 1", 0, "90 x 45 m, from -0.8 to -0.2"),
            ("a.png", "uint16", "size = 90\nrange = [-10, 10]", 0, "from -6.0 to 6.0"),
            ("a.png", "uint16", "size = 90", 2, "shore.range"),
            ("a.png", "uint8", "size = 90", 2, "8 bits"),
            ("a.exr", "half", "", 2, "shore.size"),
        ):
            self.write_image(name, f"--pattern fill:left=0.2:right=0.8 8x4 1 -d {depth}")
            self.assertIn(message, self.describe_bed(name, keys, status))

    def test_an_exr_is_its_display_window(self):
        ramp = "--pattern fill:left=-9:right=3 16x8 1 -d float"
        expected = self.get_digest(
            self.write_image("cut.exr", f"{ramp} --cut 8x4+3+2"), "size = 90"
        )
        overscan = self.write_image("overscan.exr", f"{ramp} --fullsize 8x4+3+2")
        self.assertEqual(self.get_digest(overscan, "size = 90"), expected)
        output = self.describe_bed(
            self.write_image("crop.exr", f"{ramp} --crop 8x8+0+0"), "size = 90"
        )
        self.assertIn("90 x 45 m", output)
        self.assertIn("no data in 50%", output)

    def test_a_multilayer_exr_is_read_from_its_colour_or_names_the_key_that_decides(self):
        four = "--pattern constant:color=-3,-4,-5,1 8x8 4 -d float --chnames"
        self.write_image(
            "one.exr", f"{four} View.Combined.R,View.Combined.G,View.Combined.B,View.Combined.A"
        )
        self.assertIn("from -3.0 to -3.0", self.describe_bed("one.exr", "size = 90"))
        self.write_image(
            "two.exr", f"{four} View.Combined.R,View.Combined.G,View.Depth.Z,View.Combined.A"
        )
        message = 'Set shore.variable to one of "View.Combined.R", "View.Depth.Z"'
        self.assertIn(message, self.describe_bed("two.exr", "size = 90", 2))
        self.assertIn(
            "from -5.0", self.describe_bed("two.exr", 'size = 90\nvariable = "View.Depth.Z"')
        )
        self.assertIn("no channel", self.describe_bed("two.exr", 'size = 90\nvariable = "Q"', 2))

    def test_an_edited_bed_or_window_is_noticed(self):
        self.run_checked(
            f'{SWELL}[shore]\nbed = "{self.write_grid(GRID)}"', "-o", ".", "-f", "1", "-r", "64"
        )

        def run(*arguments):
            return self.run_program(*arguments, "ocean.json")

        probe = "probe", "--at=0,0"
        self.assertEqual((run(*probe).returncode, run("verify").returncode), (0, 0))
        self.write_grid(GRID.replace("-3", "-2"))
        self.assertEqual(run(*probe).returncode, 2)
        self.assertIn("--overwrite --only shore", run(*probe).stderr)
        self.assertEqual(run(*probe, "--set=shore.level=0.5").returncode, 0)
        self.assertEqual(run("-o", ".", "--overwrite", "--only", "shore").returncode, 0)
        self.assertEqual(run(*probe).returncode, 0)

        manifest = json.loads((self.folder / "ocean.json").read_text())
        manifest["layers"][0]["sheets"][0]["windows"]["1"][0] += 5
        (self.folder / "ocean.json").write_text(json.dumps(manifest))
        self.assertEqual(run("verify").returncode, 1)
        self.assertIn("has the window", run("verify").stdout)


if __name__ == "__main__":
    unittest.main()
