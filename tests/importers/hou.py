"""Stands in for Houdini's module. Wrangles really run: their VEX is compiled as C++."""

import functools
import re
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

state = SimpleNamespace(frame=1, fault="", folder=tempfile.TemporaryDirectory())
NUMBERS = ["foam", "gust", "roughness", "wetness"]
VECTORS = ["P", "whitecaps", "rest", "N", "v", "probe0", "probe1", "probe2", "probe3"]
FIELDS = [f"at.{name}.{c}" for name in VECTORS for c in "xyz"] + [f"at.{name}" for name in NUMBERS]


@functools.cache
def compiled(snippet):
    functions = re.compile(r"^(?:int|vector) \w+\(.*?^}\n", re.M | re.S)
    library = "".join(functions.findall(snippet))
    library = re.sub(r"; (?=(int|float|string|vector) \w+[;)])", ", ", library)
    body = re.sub(r"[vf]@", "at.", functions.sub("", snippet))
    source = f"""#include "vex.hpp"
namespace vex {{
struct {{ vector {", ".join(VECTORS)}; double {", ".join(NUMBERS)}, Frame = chf("frame"); }} at;
{library}
void wrangle() {{ {body} }}
}}
int main() {{
    using vex::at;
    for (double* row[] = {{{", ".join("&" + field for field in FIELDS)}}};;) {{
        for (double* value : row) if (fread(value, 8, 1, stdin) != 1) return 0;
        vex::wrangle();
        for (double* value : row) fwrite(value, 8, 1, stdout);
    }}
}}"""
    program = Path(state.folder.name) / f"wrangle{abs(hash(snippet))}"
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "OpenEXR"], text=True)
    command = ["c++", "-std=c++17", f"-I{Path(__file__).parent}", "-xc++", "-", "-o", program]
    subprocess.run(command + flags.split(), input=source.encode(), check=True)
    return program


class Geometry:
    def __init__(self, rows):
        self.rows = rows

    def points(self, name):
        if name in NUMBERS:
            return self.rows[:, [FIELDS.index(f"at.{name}")]]
        return self.rows[:, 3 * VECTORS.index(name) :][:, :3]

    def attribValue(self, name):
        return self.points(name)[0]


def StringParmTemplate(name, _label, _size):
    return {name: ""}


def FloatParmTemplate(name, _label, _size):
    return {name: 0}


class Node:
    def __init__(self, owner=None, kind=""):
        self.owner, self.kind, self.children, self.parms = owner, kind, [], {}
        self.source, self.shown, self.said = None, None, ()

    def parent(self):
        return self.owner

    def createNode(self, kind, _name):
        self.children.append(Node(self, kind))
        return self.children[-1]

    def destroy(self):
        self.owner.children.remove(self)

    def addSpareParmTuple(self, template):
        self.parms.update(template)

    def setParms(self, values):
        self.parms.update(values)

    def parm(self, name):
        def set_text(text):
            assert name in self.parms
            assert not re.search(r"(?<!\\)[$`]", text), "Houdini would expand this"
            self.parms[name] = re.sub(r"\\([$`])", r"\1", text)

        return SimpleNamespace(set=set_text)

    def setInput(self, _index, source):
        self.source = source

    def setDisplayFlag(self, _on):
        self.owner.shown = self

    setRenderFlag = setDisplayFlag

    def layoutChildren(self):
        pass

    def errors(self):
        return self.said

    def geometry(self):
        p = self.parms
        if self.kind == "grid":
            x, z = np.meshgrid(
                np.linspace(-0.5, 0.5, p["cols"]) * p["sizex"] + p["tx"],
                np.linspace(-0.5, 0.5, p["rows"]) * p["sizey"] + p["tz"],
            )
            rows = np.zeros((x.size, len(FIELDS)))
            rows[:, 0], rows[:, 2] = x.ravel(), z.ravel()
            return Geometry(rows)
        values = {**self.owner.parms, **p, "frame": state.frame, "fault": state.fault}
        done = subprocess.run(
            compiled(p["snippet"]),
            input=self.source.geometry().rows.tobytes(),
            env={name: str(value) for name, value in values.items()},
            capture_output=True,
            check=False,
        )
        self.said = (done.stderr.decode(),) if done.returncode else ()
        return None if self.said else Geometry(np.frombuffer(done.stdout).reshape(-1, len(FIELDS)))


objects = Node()


def node(_path):
    return objects


def fps():
    return 24.0
